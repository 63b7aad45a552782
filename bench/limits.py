"""quern against itself: with little memory, one thread or more input. And what must simply be quick."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import crawls, generators
from bench.cases import CLICKRATE
from bench.crawl_inputs import DEEP_CRAWL
from bench.inputs import AD_LOGS, RATINGS, RECORDS, SMALL_ZIPF, ZIPF, ZIPF_FILES, Input
from bench.model import Case, Limit, Program, quern

_SMALL = Input("zipf-8kb.txt", partial(generators.write_zipf_text, size=8000, seed=13))


def _write_sizes(target: Path) -> None:
    target.mkdir()
    for name, source in (("small", SMALL_ZIPF), ("large", ZIPF)):
        (target / name).hardlink_to(source.ensure(target.parent.parent))


_SIZES = Input("zipf-200mb-and-2gb", _write_sizes)

_COMPILE = Program(
    "g++",
    "/bin/sh",
    [
        "-c",
        'here=$QUERN_BUILD/packaging; g++ -std=c++26 -O3 -Iinclude "$0" "$@" -L"$here" '
        '$(pkg-config --libs "$here/quern.pc")',
    ],
    folder_option="-o",
    has_result=False,
)
_WORD_COUNT_SOURCE = Input(
    "word_count.cpp", lambda target: target.symlink_to(Path("examples/word_count.cpp").resolve())
)


def _with(program: Program, *options: str) -> Program:
    return replace(program, name=" ".join(options), arguments=[*program.arguments, *options])


def _spilling(source: Input, program: Program, megabytes: int) -> list[Case]:
    """With a tenth of the input's size as the budget, and with a fiftieth."""
    return [
        Case(
            f"spill-{share}-{program.arguments[0]}",
            source,
            [program, _with(program, "--memory", f"{megabytes // share}M")],
            [],
            None,
            Limit(most=most),
        )
        for share, most in ((10, 2), (50, 3))
    ]


def _threads(source: Input, program: Program) -> list[Case]:
    job, two = program.arguments[0], _with(program, "-j", "2")
    return [
        Case(f"one-thread-{job}", source, [two, _with(program, "-j", "1")], [], None, Limit(least=1.7)),
        Case(f"64-threads-{job}", source, [two, _with(program, "-j", "64")], [], None, Limit(most=1.5)),
    ]


def _ten_times(job: str) -> Case:
    small = replace(quern(job), parts=["small"], has_result=False)
    large = replace(small, name="ten times the input", parts=["large"])
    return Case(f"size-{job}", _SIZES, [small, large], [], None, Limit(most=12))


CASES = [
    *_spilling(ZIPF, quern("wordcount"), 2000),
    *_spilling(ZIPF, quern("bigrams"), 2000),
    *_spilling(ZIPF_FILES, quern("index"), 2000),
    *_spilling(RECORDS, quern("sort"), 2000),
    *_spilling(AD_LOGS, CLICKRATE, 2000),
    Case(
        "spill-10-degrees",
        DEEP_CRAWL,
        [crawls.DEGREES, _with(crawls.DEGREES, "--memory", "18M")],
        [],
        None,
        Limit(most=2),
    ),
    *_threads(ZIPF, quern("wordcount")),
    *_threads(ZIPF, quern("bigrams")),
    *_threads(ZIPF_FILES, quern("index")),
    *_threads(RECORDS, quern("sort")),
    *_threads(RATINGS, quern("ratings")),
    *_threads(AD_LOGS, CLICKRATE),
    _ten_times("wordcount"),
    _ten_times("lineindex"),
    _ten_times("sort"),
    Case("small-file", _SMALL, [quern("wordcount")], [], None, Limit(most=0.01)),
    Case("compile", _WORD_COUNT_SOURCE, [_COMPILE], [], None, Limit(most=5)),
]
