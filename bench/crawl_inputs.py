"""Real pages, taken from Debian's manuals and laid out as a mirror of their sites."""

import gzip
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


def _write_archive(target: Path) -> None:
    """One gzip member to a record, as Common Crawl has it."""
    mirror = JAVA_PAGES.ensure(target.parent.parent)
    with target.open("wb") as file:
        for page in pages_in(mirror):
            block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + page.read_bytes()
            header = (
                f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://{page.relative_to(mirror)}\r\n"
                f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
            )
            file.write(gzip.compress(header.encode() + block + b"\r\n\r\n", compresslevel=6, mtime=0))


JAVA_ARCHIVE = Input("java-pages.warc.gz", _write_archive)
