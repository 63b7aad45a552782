"""Takes the text or the links out of every page of a folder, on all cores, and prints their amount.

Usage: extractors.py Resiliparse|selectolax text|links FOLDER

The pages are known to be UTF-8, and nothing is split into words, resolved or counted. For text, the
DOM's own is taken, which is faster than Resiliparse's `extract_plain_text`.
"""

import os
import sys
from collections.abc import Callable
from multiprocessing import Pool
from pathlib import Path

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


if __name__ == "__main__":
    library, wanted, folder = sys.argv[1:]
    _extract = {"Resiliparse": _resiliparse, "selectolax": _selectolax}[library](wanted)
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names)
    with Pool(len(os.sched_getaffinity(0))) as pool:
        print(sum(pool.imap_unordered(_amount_in, paths, chunksize=64)))
