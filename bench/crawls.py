"""The crawl benchmarks. The peers only extract text or links; `page_agreement` checks the results."""

import sys

from bench.crawl_inputs import JAVA_PAGES, RUST_PAGES
from bench.model import Case, Contender, Program

# Otherwise malloc hands each tree's memory back to the kernel, and the next page faults it in again.
_KEEP_FREED_MEMORY = (
    "GLIBC_TUNABLES=glibc.malloc.trim_threshold=1073741824:glibc.malloc.mmap_threshold=33554432"
)


def _extractor(name: str, part: str) -> Contender:
    command = ["env", _KEEP_FREED_MEMORY, sys.executable, "-m", "bench.peers.extractors", name, part]
    return Contender(name, lambda source: [*command, str(source)], has_result=False)


TEXT_EXTRACTORS = [_extractor(name, "text") for name in ("Resiliparse", "selectolax")]
_LINKS = [_extractor(name, "links") for name in ("Resiliparse", "selectolax")]
_WORDCOUNT = [Program("quern", "quern", ["wordcount", "-q", "--html"])]
_OUTLINKS = [Program("quern", "quern", ["outlinks", "-q"])]
DEGREES = Program("quern", "quern", ["degrees", "-q", "--from", "h0.example.org"])

CASES = [
    Case("wordcount-html", JAVA_PAGES, _WORDCOUNT, TEXT_EXTRACTORS, target=3),
    Case("wordcount-html-rust", RUST_PAGES, _WORDCOUNT, TEXT_EXTRACTORS, target=3),
    Case("outlinks", JAVA_PAGES, _OUTLINKS, _LINKS, target=3),
    Case("outlinks-rust", RUST_PAGES, _OUTLINKS, _LINKS, target=3),
]
