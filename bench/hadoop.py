"""quern against Hadoop's own Java WordCount, on a temporary cluster, from HDFS to HDFS."""

import logging
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import stopwatch
from bench.compare import Output, differing_share
from bench.inputs import MEGABYTE, ZIPF, size_of
from bench.machine import CORES
from bench.model import Contender
from bench.stopwatch import Command

TARGET = 9

# A reducer for each core, and a sort buffer that holds most of a split's words.
_JAVA_TUNING = [f"-Dmapreduce.job.reduces={CORES}", "-Dmapreduce.task.io.sort.mb=512"]

_log = logging.getLogger(__name__)


def race(quern: Path, data: Path) -> str:
    """Run each once, since the peer takes minutes. Compare the results, and describe the times."""
    source = ZIPF.ensure(data)
    with temporary_cluster(quern) as folder:
        subprocess.run([quern, "hadoop", "fs", "-put", source, "/text"], check=True)
        examples = str(next(folder.glob("lib/hadoop-mapreduce-examples-*.jar")))
        ours = ["wordcount", "--words", "whitespace", "--on", "hadoop", "-o", "hdfs:///quern", "hdfs:///text"]
        java = ["hadoop", "jar", examples, "wordcount", *_JAVA_TUNING, "/text", "/java"]
        our_seconds, our_output = _run(quern, ours, "quern", folder)
        java_seconds, java_output = _run(quern, java, "java", folder)
        differing_share(java_output, our_output)
    return (
        f"wordcount of {size_of(source) / MEGABYTE:.0f} MB on Hadoop: quern {our_seconds:.1f} s, "
        f"Java WordCount {java_seconds:.1f} s, ratio {java_seconds / our_seconds:.2f}x, target {TARGET}x."
    )


def _run(quern: Path, arguments: Command, name: str, scratch: Path) -> tuple[float, Output]:
    command = [str(quern), *arguments]
    seconds = stopwatch.run(command, scratch / "stdout").seconds
    _log.info("  %s: %.1f s", name, seconds)
    # The two order their rows differently.
    output = Output(Contender(name, lambda _: command, sorted), scratch / f"{name}.out")
    with output.path.open("wb") as file:
        subprocess.run([quern, "hadoop", "fs", "-cat", f"/{name}/part-*"], stdout=file, check=True)
    return seconds, output


@contextmanager
def temporary_cluster(quern: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QUERN_CLUSTER_DIR"] = folder
        subprocess.run([quern, "cluster", "start"], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run([quern, "cluster", "stop"], check=True)
