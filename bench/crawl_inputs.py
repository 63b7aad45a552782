"""Real pages, taken from Debian's manuals and laid out as a mirror of their sites."""

import gzip
import random
import shutil
from functools import partial
from pathlib import Path

from bench.debian_text import unpacked
from bench.inputs import Input


def pages_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.html") if path.is_file() and not path.is_symlink())


def _write_mirror(target: Path, *, package: str, host: str) -> None:
    with unpacked(package) as folder:
        manuals = folder / "usr/share/doc"
        for page in pages_in(manuals):
            copy = target / host / page.relative_to(manuals)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(page, copy)


JAVA_PAGES = Input("java-pages", partial(_write_mirror, package="openjdk-17-doc", host="docs.oracle.com"))
RUST_PAGES = Input("rust-pages", partial(_write_mirror, package="rust-doc", host="doc.rust-lang.org"))


def _record(url: str, html: bytes) -> bytes:
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + html
    header = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return header.encode() + block + b"\r\n\r\n"


def _write_archive(target: Path) -> None:
    """One gzip member to a record, as Common Crawl has it."""
    mirror = JAVA_PAGES.ensure(target.parent.parent)
    with target.open("wb") as file:
        for page in pages_in(mirror):
            record = _record(f"https://{page.relative_to(mirror)}", page.read_bytes())
            file.write(gzip.compress(record, compresslevel=6, mtime=0))


def _write_deep_crawl(target: Path) -> None:
    """Half a million hosts that link only to those with nearby numbers, so a search takes many rounds."""
    steps = random.Random(12)
    with target.open("wb") as file:
        for host in range(500_000):
            links = (f'<a href="//h{host + steps.randrange(100)}.example.org">link</a>' for _ in range(4))
            file.write(_record(f"https://h{host}.example.org/", "".join(links).encode()))


DEEP_CRAWL = Input("deep-crawl.warc", _write_deep_crawl)
JAVA_ARCHIVE = Input("java-pages.warc.gz", _write_archive)
