"""Holds quern's words and links against a tree that Lexbor builds and URLs that Ada parses."""

import subprocess
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import regex
from ada_url import URL
from icu4py.breakers import WordBreaker
from selectolax.lexbor import LexborHTMLParser

from bench.crawl_inputs import JAVA_PAGES, RUST_PAGES, pages_in
from bench.inputs import MEGABYTE, size_of
from bench.machine import CORES

_LEAST_AGREEMENT = 0.995
_BATCH = 500
_HIDDEN = {"script", "style", "template", "iframe", "noembed", "noframes"}
_IN_WORD = {
    *("abbr", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins"),
    *("kbd", "mark", "nobr", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time"),
    *("tt", "u", "var", "wbr"),
}
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{MONGOLIAN VOWEL SEPARATOR}"
_IGNORED = regex.compile(rf"(?![\N{{ZERO WIDTH SPACE}}{_JOINERS}])\p{{Default_Ignorable_Code_Point}}")
_RUN = regex.compile(rf"[\p{{L}}\p{{M}}{_JOINERS}]+")
_NEEDLESS_JOINERS = regex.compile(
    rf"^[{_JOINERS}]+|([{_JOINERS}])(?=\1)|(?!(?<=\p{{ccc=Virama}})\N{{ZERO WIDTH JOINER}})[{_JOINERS}]+$"
)
_UNSPACED_LETTERS = r"\p{Han}\p{Hira}\p{Kana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u30fc\uff70\uff9e\uff9f"
_UNSPACED = regex.compile(rf"([{_UNSPACED_LETTERS}][{_UNSPACED_LETTERS}\p{{Inherited}}]*)")
_CJK = regex.compile(r"[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hangul}](?<!\p{Inherited})")
_MEASURES = ("word occurrences", "pairs of word and page", "pairs of page and linked host")

Bag = Counter[Any]


def check(quern: Path, data: Path) -> int:
    """Print a table, and return the exit status."""
    print("| Input | Measure | In both | In either | Agreement |\n| --- | --- | --- | --- | --- |")
    shares = []
    for source in (JAVA_PAGES, RUST_PAGES):
        folder = source.ensure(data)
        pages = pages_in(folder)
        batches = [pages[start : start + _BATCH] for start in range(0, len(pages), _BATCH)]
        with Pool(CORES) as pool:
            totals: Bag = sum(pool.imap_unordered(partial(_overlap, quern), batches), Counter())
        name = f"{source.name}, {len(pages):,} pages, {size_of(folder) / MEGABYTE:.0f} MB"
        for measure in _MEASURES:
            both, either = totals[measure, "both"], totals[measure, "either"]
            shares.append(both / either)
            print(f"| {name} | {measure} | {both:,} | {either:,} | {shares[-1]:.4%} |", flush=True)
    return 0 if min(shares) >= _LEAST_AGREEMENT else 1


def _overlap(quern: Path, pages: Sequence[Path]) -> Bag:
    # In a flat folder each page is a host of its own, so a fault cannot hide behind another page.
    named = {f"page{number}": page for number, page in enumerate(pages)}
    sizes: Bag = Counter()
    for measure, ours, theirs in zip(_MEASURES, _by_quern(quern, named), _by_lexbor(named), strict=True):
        sizes[measure, "both"] = (ours & theirs).total()
        sizes[measure, "either"] = (ours | theirs).total()
    return sizes


def _by_quern(quern: Path, pages: dict[str, Path]) -> tuple[Bag, Bag, Bag]:
    with tempfile.TemporaryDirectory() as folder:
        for name, page in pages.items():
            Path(folder, name).symlink_to(page)

        def rows(*job: str) -> list[list[str]]:
            output = subprocess.check_output([quern, *job, "-q", folder], encoding="utf-8")
            return [row.split("\t") for row in output.splitlines()]

        def pairs(*job: str) -> Bag:
            return Counter((key, item) for key, items in rows(*job) for item in items.split(",") if item)

        counts = Counter({word: int(count) for word, count in rows("wordcount", "--html")})
        return counts, pairs("index", "--html"), pairs("outlinks")


def _by_lexbor(pages: dict[str, Path]) -> tuple[Bag, Bag, Bag]:
    counts: Bag = Counter()
    index: Bag = Counter()
    links: Bag = Counter()
    for name, page in pages.items():
        tree = LexborHTMLParser(page.read_bytes())
        words = _words("".join(_text_pieces(tree)))
        counts.update(words)
        index.update((word, name) for word in set(words))
        links.update((name, host) for host in set(_hosts(tree)))
    return counts, index, links


def _words(text: str) -> list[str]:
    runs = (unicodedata.normalize("NFC", run.lower()) for run in _RUN.findall(_IGNORED.sub("", text)))
    words = (word for run in runs for word in ([run] if run.isascii() else _words_of_run(run)))
    return [word for word in words if len(word) >= 3 or _CJK.match(word)]


def _words_of_run(run: str) -> Iterator[str]:
    for part in _UNSPACED.split(run):
        for word in WordBreaker(part, "zh") if _UNSPACED.match(part) else [part]:
            yield _NEEDLESS_JOINERS.sub("", word)


def _text_pieces(tree: LexborHTMLParser) -> Iterator[str]:
    pending = [tree.root]  # nodes, and the spaces that stand for end tags
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif node is not None:
            pending.append(node.next)
            tag = node.tag
            if tag == "-text":
                yield node.text_content
            elif tag in _IN_WORD:
                pending.append(node.first_child)
            elif tag != "-comment":
                yield " "
                if tag not in _HIDDEN:
                    pending += (" ", node.first_child)


def _hosts(tree: LexborHTMLParser) -> Iterator[str]:
    unknown = "unknown.invalid"
    base = f"http://{unknown}/"
    if element := tree.css_first("base[href]"):
        base = URL(element.attrs["href"] or "", base).href
    for href in {anchor.attrs["href"] or "" for anchor in tree.css("a[href]")}:
        try:
            url = URL(href, base)
        except ValueError:
            continue
        if url.protocol in {"http:", "https:", "ftp:"} and url.hostname != unknown:
            yield url.hostname.removesuffix(".")
