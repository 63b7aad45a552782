"""Inputs and forms of a job that the main rows leave out. Where there is a peer, the target is 2x."""

import gzip
import subprocess
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import cases, crawls, generators
from bench.crawl_inputs import DEEP_CRAWL, JAVA_ARCHIVE, JAVA_PAGES, pages_in
from bench.inputs import CHINESE, HELD_OUT_PROSE, MEGABYTE, PROSE, RATINGS, ROWS, Input
from bench.model import Case, Program, quern
from bench.peers import clickhouse, commands, duckdb, polars

_TEXT = Input("zipf-64mb.txt", partial(generators.write_zipf_text, size=64 * MEGABYTE, seed=11))
_LATIN = "abcdefghijklmnopqrstuvwxyz"


def _derived(name: str, source: Input, rewrite: Callable[[bytes], bytes]) -> Input:
    def write(target: Path) -> None:
        target.write_bytes(rewrite(source.ensure(target.parent.parent).read_bytes()))

    return Input(name, write)


def _in_script(name: str, letters: str) -> Input:
    """The first half of the text in another alphabet, with a capital at the start of each line."""

    def rewrite(text: bytes) -> bytes:
        lines = text[: len(text) // 2].decode().translate(str.maketrans(_LATIN, letters))
        return "".join(f"{line.capitalize()}\n" for line in lines.splitlines()).encode()

    return _derived(name, _TEXT, rewrite)


def _packed(suffix: str, *command: str) -> Input:
    def pack(text: bytes) -> bytes:
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout

    return _derived(f"zipf-64mb.txt{suffix}", _TEXT, pack)


def _pieces(name: str, count: int, *, packed: bool) -> Input:
    def write(target: Path) -> None:
        generators.write_pieces(target, source=_TEXT.ensure(target.parent.parent), count=count)
        for piece in list(target.iterdir()) if packed else []:
            piece.with_suffix(".txt.gz").write_bytes(gzip.compress(piece.read_bytes(), 6, mtime=0))
            piece.unlink()

    return Input(name, write)


def _long_keys(text: bytes) -> bytes:
    return b"".join((word * 100)[:100] + b"\n" for word in text[: 12 * MEGABYTE].split())


def _distinct_keys(text: bytes) -> bytes:
    return b"".join(b"%s%x\n" % (word, i) for i, word in enumerate(text[: 32 * MEGABYTE].split()))


def _sorted_lines(text: bytes, *, reverse: bool) -> bytes:
    return b"".join(sorted(text.splitlines(keepends=True), reverse=reverse))


def _quoted(rows: bytes) -> bytes:
    rows = rows[: rows.rfind(b"\n", 0, 200 * MEGABYTE)]
    return b'"' + rows.replace(b",", b'","').replace(b"\n", b'"\n"') + b'"\n'


def _write_large_page(target: Path) -> None:
    pages = pages_in(JAVA_PAGES.ensure(target.parent.parent))
    target.write_bytes(max(pages, key=lambda page: page.stat().st_size).read_bytes())


_LARGE_PAGE = Input("large-page.html", _write_large_page)
_HTMLTOWORDS = Program("quern", "htmltowords", reads_pipe=True)
_WORDCOUNT = quern("wordcount")
_SPACED = [quern("wordcount", "--words", "whitespace")]
_COUNTERS = [clickhouse.WORDCOUNT, duckdb.WORDCOUNT, polars.WORDCOUNT]
_PROSE_COUNTERS = [clickhouse.WORDCOUNT_PROSE, duckdb.WORDCOUNT_PROSE, polars.WORDCOUNT_PROSE]
_SORTERS = [commands.SORT, clickhouse.SORT, duckdb.SORT, polars.SORT]
_FOLDER_COUNTERS = [peer.on_files_of_folder() for peer in (clickhouse.WORDCOUNT, duckdb.WORDCOUNT)]
_FORMS = [
    _WORDCOUNT,
    replace(quern("wordcount", "-"), name="from a pipe", reads_pipe=True),
    Program("textbook form", "examples/textbook_word_count", ["-q"], has_result=False),
    replace(quern("wordcount", "-j", "64"), name="-j 64"),
]
_FORMATS = [
    quern("lineindex"),
    *(
        replace(quern("lineindex", "--format", name), name=name, has_result=False)
        for name in ("jsonl", "sexp")
    ),
    replace(quern("lineindex", "--format", "sqlite"), name="sqlite", has_result=False, folder_option="-o"),
]


def _grep(name: str, *search: str) -> Case:
    return Case(name, PROSE, [quern("grep", *search)], commands.ripgrep(*search), target=1)


CASES = [
    Case("wordcount-prose", PROSE, cases.WORD_COUNTS, _PROSE_COUNTERS, 2),
    Case("wordcount-held-out", HELD_OUT_PROSE, [_WORDCOUNT], _PROSE_COUNTERS, 2),
    Case(
        "lineindex-prose",
        PROSE,
        [quern("lineindex")],
        [engine.LINEINDEX_PROSE for engine in (clickhouse, duckdb, polars)],
        2,
    ),
    Case(
        "russian", _in_script("russian.txt", "абцдефгхижклмнопщрстувшюыз"), [_WORDCOUNT], _PROSE_COUNTERS, 2
    ),
    Case("greek", _in_script("greek.txt", "αβψδεφγηιξκλμνοπάρστθωέχυζ"), [_WORDCOUNT], _PROSE_COUNTERS, 2),
    Case("chinese", CHINESE, [_WORDCOUNT], [clickhouse.WORDCOUNT_CHINESE], 2),
    Case("long-words", _derived("long-keys.txt", _TEXT, _long_keys), _SPACED, _COUNTERS, 2),
    Case("distinct-words", _derived("distinct-keys.txt", _TEXT, _distinct_keys), _SPACED, _COUNTERS, 2),
    Case(
        "hot-key",
        _derived("hot-key.txt", _TEXT, lambda text: b"the the the the\n" * (len(text) // 8)),
        _SPACED,
        _COUNTERS,
        2,
    ),
    Case(
        "sorted",
        _derived("sorted.tsv", ROWS, partial(_sorted_lines, reverse=False)),
        [quern("sort")],
        _SORTERS,
        2,
    ),
    Case(
        "reversed",
        _derived("reversed.tsv", ROWS, partial(_sorted_lines, reverse=True)),
        [quern("sort")],
        _SORTERS,
        2,
    ),
    Case("gzip", _packed(".gz", "gzip", "-n"), [_WORDCOUNT], _COUNTERS[:2], 2),
    Case("zstd", _packed(".zst", "zstd"), [_WORDCOUNT], _COUNTERS[:2], 2),
    Case("bzip2", _packed(".bz2", "bzip2"), [_WORDCOUNT], [], target=None),  # no peer reads it
    Case("gzip-files", _pieces("gzip-files", 5000, packed=True), [_WORDCOUNT], _FOLDER_COUNTERS, 2),
    Case("tiny-files", _pieces("tiny-files", 100_000, packed=False), [_WORDCOUNT], _FOLDER_COUNTERS, 2),
    _grep("grep-common", "the"),
    _grep("grep-pattern", "-E", "[Mm]ill(stone|er)s?"),
    _grep("grep-digits", "-E", "[0-9]{4}-[0-9]{2}"),
    Case(
        "quoted-csv",
        _derived("quoted.csv", RATINGS, _quoted),
        [quern("ratings")],
        [clickhouse.RATINGS, duckdb.RATINGS, polars.RATINGS],
        2,
    ),
    Case("forms", _TEXT, _FORMS, _COUNTERS[:1], 2),
    Case("formats", PROSE, _FORMATS, [], target=None),
    Case("warc", JAVA_ARCHIVE, [quern("wordcount")], crawls.TEXT_EXTRACTORS, 2),
    Case("htmltowords", _LARGE_PAGE, [_HTMLTOWORDS], crawls.TEXT_EXTRACTORS, 2),
    Case("degrees-deep", DEEP_CRAWL, [crawls.DEGREES], [], target=None),
]
