"""Takes the text or the links out of every page, on all cores, and prints their amount.

Usage: extractors.py Resiliparse|selectolax text|links FOLDER|PAGE|ARCHIVE.warc.gz

The pages are known to be UTF-8, and nothing is split into words, resolved or counted. For text, the
DOM's own is taken, which is faster than Resiliparse's `extract_plain_text`.
"""

import io
import mmap
import os
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing import Pool
from pathlib import Path

_CORES = len(os.sched_getaffinity(0))
_MEMBER_START = b"\x1f\x8b\x08\0\0\0\0\0\0"

_extract: Callable[[bytes], int]


def _resiliparse(part: str) -> Callable[[bytes], int]:
    from resiliparse.parse.html import HTMLTree

    def text(html: bytes) -> int:
        tree = HTMLTree.parse_from_bytes(html)
        for hidden in tree.body.query_selector_all("script, style"):
            hidden.decompose()
        return len(tree.body.text)

    def links(html: bytes) -> int:
        tree = HTMLTree.parse_from_bytes(html)
        return len([anchor.getattr("href") for anchor in tree.document.get_elements_by_tag_name("a")])

    return text if part == "text" else links


def _selectolax(part: str) -> Callable[[bytes], int]:
    from selectolax.lexbor import LexborHTMLParser

    def text(html: bytes) -> int:
        tree = LexborHTMLParser(html)
        tree.strip_tags(["script", "style"])
        return len(tree.root.text())

    def links(html: bytes) -> int:
        return len([anchor.attrs.get("href") for anchor in LexborHTMLParser(html).tags("a")])

    return text if part == "text" else links


def _amount_in(path: str) -> int:
    return _extract(Path(path).read_bytes())


def _amount_in_part(path: str, part: int) -> int:
    """Each process takes the records that begin in its part of the archive."""
    from fastwarc.stream_io import GZipStream
    from fastwarc.warc import ArchiveIterator

    with Path(path).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as archive:
        starts = [archive.find(_MEMBER_START, len(archive) * each // _CORES) for each in range(_CORES)]
        members = archive[starts[part] : [*starts, len(archive)][part + 1]]
    return sum(_extract(record.reader.read()) for record in ArchiveIterator(GZipStream(io.BytesIO(members))))


def _amount_of(source: str) -> int:
    if source.endswith(".html"):
        return _amount_in(source)
    with Pool(_CORES) as pool:
        if source.endswith(".warc.gz"):
            return sum(pool.map(partial(_amount_in_part, source), range(_CORES)))
        paths = (f"{parent}/{name}" for parent, _, names in os.walk(source) for name in names)
        return sum(pool.imap_unordered(_amount_in, paths, chunksize=64))


if __name__ == "__main__":
    library, wanted, source = sys.argv[1:]
    _extract = {"Resiliparse": _resiliparse, "selectolax": _selectolax}[library](wanted)
    print(_amount_of(source))
