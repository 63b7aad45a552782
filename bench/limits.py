"""quern against itself: with little memory, one thread or more input. And what must simply be quick."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import crawls, generators
from bench.cases import CLICKRATE
from bench.crawl_inputs import DEEP_CRAWL
from bench.inputs import AD_LOGS, MEGABYTE, PROSE, RATINGS, ROWS, ZIPF, ZIPF_FILES, Input
from bench.model import Case, Limit, Program, quern

_SMALL = Input("zipf-8kb.txt", partial(generators.write_zipf_text, size=8000, seed=13))


def _write_sizes(target: Path) -> None:
    target.mkdir()
    for name, megabytes in (("small", 64), ("large", 640)):
        generators.write_zipf_text(target / name, size=megabytes * MEGABYTE, seed=14)


_SIZES = Input("zipf-64mb-and-640mb", _write_sizes)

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


def _spilling(source: Input, program: Program, memory: str) -> Case:
    """The budget is a tenth of the input."""
    programs = [program, _with(program, "--memory", memory)]
    return Case(f"spill-{program.arguments[0]}", source, programs, [], None, Limit(most=2))


def _one_thread(source: Input, program: Program) -> Case:
    programs = [_with(program, "-j", "2"), _with(program, "-j", "1")]
    return Case(f"threads-{program.arguments[0]}", source, programs, [], None, Limit(least=1.7))


def _ten_times(job: str) -> Case:
    small = replace(quern(job), parts=["small"], has_result=False)
    large = replace(small, name="ten times the input", parts=["large"])
    return Case(f"size-{job}", _SIZES, [small, large], [], None, Limit(most=12))


CASES = [
    _spilling(ZIPF, quern("wordcount"), "25M"),
    _spilling(ZIPF, quern("bigrams"), "25M"),
    _spilling(ZIPF_FILES, quern("index"), "25M"),
    _spilling(ZIPF, quern("lineindex"), "25M"),
    _spilling(ZIPF, quern("grep", "e"), "25M"),
    _spilling(ROWS, quern("sort"), "20M"),
    _spilling(ROWS, quern("merge"), "20M"),
    _spilling(RATINGS, quern("ratings"), "60M"),
    _spilling(AD_LOGS, CLICKRATE, "60M"),
    _spilling(DEEP_CRAWL, crawls.DEGREES, "18M"),
    _one_thread(ZIPF, quern("wordcount")),
    _one_thread(ZIPF, quern("bigrams")),
    _one_thread(ZIPF_FILES, quern("index")),
    _one_thread(PROSE, quern("lineindex")),
    _one_thread(ROWS, quern("sort")),
    _one_thread(RATINGS, quern("ratings")),
    _one_thread(AD_LOGS, CLICKRATE),
    _ten_times("wordcount"),
    _ten_times("lineindex"),
    _ten_times("sort"),
    Case("small-file", _SMALL, [quern("wordcount")], [], None, Limit(most=0.01)),
    Case("compile", _WORD_COUNT_SOURCE, [_COMPILE], [], None, Limit(most=5)),
]
