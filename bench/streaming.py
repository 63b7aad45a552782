"""`quern streaming` against the shell pipe that people test with, and Hadoop's local job runner."""

import os
import shlex
import sys
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from bench import generators, hadoop
from bench.inputs import MEGABYTE, ROWS, Input, pieces_of
from bench.machine import CORES
from bench.model import Case, Contender, Program, Rows
from bench.peers.commands import SORT_COMMAND
from bench.stopwatch import Command

_SMALL = Input("rows-8kb.tsv", partial(generators.write_rows, count=320, seed=7))
_TEXT = Input("zipf-32mb.txt", partial(generators.write_zipf_text, size=32 * MEGABYTE, seed=8))

# A map for each core, and no second lost in waiting for the end. The usual sort buffer holds a split.
_HADOOP_TUNING = [
    f"-Dmapreduce.local.map.tasks.maximum={CORES}",
    "-Dmapreduce.client.completion.pollinterval=10",
    "-Dmapreduce.client.progressmonitor.pollinterval=10",
]


def _with_values_sorted(rows: Rows) -> Rows:
    """Each contender has its own order for the values of a key. That of the keys is still compared."""
    for _, group in groupby(rows, key=lambda row: row.partition(b"\t")[0]):
        yield from sorted(group)


def _python(script: str) -> str:
    # -E, since PYTHONUNBUFFERED would make every line a system call.
    return shlex.join([sys.executable, "-E", str(Path("examples/streaming", script).resolve())])


def _quern(mapper: str, reducer: str, reducers: int = 1) -> Program:
    job = ["-mapper", mapper, "-reducer", reducer, "-numReduceTasks", str(reducers), "-input"]
    return Program(
        "1 reducer" if reducers == 1 else f"{reducers} reducers",
        "quern",
        ["streaming", "-q", *job],
        _with_values_sorted if reducers == 1 else sorted,
        folder_option="-output",
    )


def _pipe(mapper: str, reducer: str) -> Contender:
    def command(source: Path) -> Command:
        maps = f'cat "$0"/* | {mapper}' if source.is_dir() else f'{mapper} <"$0"'
        return ["sh", "-c", f"{maps} | {shlex.join(SORT_COMMAND)} | {reducer}", str(source)]

    return Contender("shell pipe", command)


def _hadoop(*java_options: str) -> Contender:
    def command(source: Path) -> Command:
        jars = Input("hadoop-jars", _link_jars).ensure(source.parent)
        java = ["java", *java_options, "-cp", f"{jars}/*", "org.apache.hadoop.streaming.HadoopStreaming"]
        return [*java, *_HADOOP_TUNING, "-mapper", "cat", "-reducer", "cat", "-input", str(source)]

    return Contender("Hadoop", command, _with_values_sorted, folder_option="-output")


def _link_jars(target: Path) -> None:
    with hadoop.temporary_cluster(Path(os.environ["QUERN_BUILD"], "quern")) as folder:
        target.symlink_to((folder / "lib").resolve())


_CATS = [_quern("cat", "cat")]
_COUNT = (_python("count_map.py"), _python("count_reduce.py"))
_COUNTS = [_quern(*_COUNT, reducers) for reducers in sorted({CORES, 1}, reverse=True)]

CASES: Sequence[Case] = [
    Case("streaming-cat", ROWS, _CATS, [_pipe("cat", "cat"), _hadoop("-XX:+UseParallelGC")], target=3),
    Case("streaming-small", _SMALL, _CATS, [_pipe("cat", "cat"), _hadoop("-XX:TieredStopAtLevel=1")], None),
    Case("streaming-python", _TEXT, _COUNTS, [_pipe(*_COUNT)], target=1.8),
    Case(
        "streaming-files", pieces_of(_TEXT, "zipf-32mb-files", 1000), _COUNTS[:1], [_pipe(*_COUNT)], target=1
    ),
]
