"""Each built-in job on a temporary cluster, with the upload of its input and the fetch of its result."""

import filecmp
from pathlib import Path

from bench import cases, stopwatch, table
from bench.compare import MismatchError
from bench.crawl_inputs import JAVA_ARCHIVE
from bench.generators import RARE_WORD
from bench.hadoop import temporary_cluster
from bench.inputs import AD_LOGS, MEGABYTE, PROSE, RATINGS, RECORDS, ZIPF, ZIPF_FILES, size_of
from bench.model import quern

_JOBS = [
    (quern("linecount"), ZIPF),
    (quern("charcount"), ZIPF),
    (quern("wordcount"), ZIPF),
    (quern("bigrams"), ZIPF),
    (quern("grep", RARE_WORD), ZIPF),
    (quern("lineindex"), PROSE),
    (quern("index"), ZIPF_FILES),
    (quern("sort"), RECORDS),
    (quern("merge"), PROSE),
    (quern("ratings"), RATINGS),
    (cases.CLICKRATE, AD_LOGS),
    (quern("outlinks"), JAVA_ARCHIVE),
    (quern("inlinks"), JAVA_ARCHIVE),
    (quern("degrees", "--from", "docs.oracle.com"), JAVA_ARCHIVE),
]


def time_each(build: Path, data: Path) -> str:
    """Run each once here and once there, and compare the results."""
    rows = []
    with temporary_cluster(build / "quern") as folder:
        here, there = folder / "here.out", folder / "there.out"
        for program, wanted in _JOBS:
            job, source = program.arguments[0], wanted.ensure(data)
            command = program.built_in(build).command(source)
            stopwatch.run(command, here)
            seconds = stopwatch.run([*command, "--on", "hadoop"], there).seconds
            if not filecmp.cmp(here, there, shallow=False):
                raise MismatchError(f"{job} gives another result on Hadoop")
            rows.append([job, f"{source.name}, {size_of(source) / MEGABYTE:.0f} MB", f"{seconds:.1f}"])
    return table.markdown(("Job", "Input", "On Hadoop, s"), rows)
