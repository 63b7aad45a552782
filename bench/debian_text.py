"""Real text, taken from Debian packages without installing them."""

import gzip
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

_DICTIONARY = "usr/share/dictd/*.dict.dz"
_FORTUNES = "usr/share/games/fortunes/**/*"
_MAN_PAGES = "usr/share/man/**/*.gz"
_SPHINX_SOURCES = "usr/share/doc/**/_sources/**/*.txt"

# Each maps a Debian 12 package to the files in it that hold text. The two share no package.
PROSE = {
    "dict-gcide": _DICTIONARY,
    "fortunes": _FORTUNES,
    **{f"fortunes-{language}": _FORTUNES for language in ("cs", "de", "es", "it", "pl", "ru")},
    "linux-doc-6.1": _SPHINX_SOURCES,
    "manpages-fr": _MAN_PAGES,
    "perl-doc": "usr/share/perl/**/*.pod",
    "python3.11-doc": _SPHINX_SOURCES,
}
HELD_OUT_PROSE = {
    **{f"dict-{name}": _DICTIONARY for name in ("foldoc", "jargon", "wn")},
    **{f"manpages-{language}": _MAN_PAGES for language in ("de", "es", "pl", "ru", "uk")},
}
CHINESE = {
    "fortunes-zh": _FORTUNES,
    "manpages-zh": _MAN_PAGES,
    **{f"debian-reference-zh-{region}": "usr/share/debian-reference/*.txt.gz" for region in ("cn", "tw")},
}

# The blocks of Thai and Lao, Burmese, Khmer, kana and Han.
_UNSPACED = re.compile(
    r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
    r"\U00020000-\U0003ffff]"
)

# Tools disagree on which control characters end a line, and CSV readers need one that never occurs.
_CONTROL_CHARACTERS = bytes(byte for byte in range(ord(" ")) if byte not in b"\t\n")


def write_text(target: Path, *, packages: Mapping[str, str]) -> None:
    """Join the packages' text files, each distinct one once, as valid UTF-8 with LF line ends."""
    seen: set[bytes] = set()
    with target.open("wb") as file:
        for package, pattern in packages.items():
            for content in _package_files(package, pattern):
                if content not in seen:
                    seen.add(content)
                    file.write(_cleaned(content))


def write_spaced_text(target: Path, *, packages: Mapping[str, str]) -> None:
    """Leave out the lines that hold a script without spaces, whose words no regular expression finds."""
    write_text(target, packages=packages)
    lines = target.read_bytes().splitlines(keepends=True)
    target.write_bytes(
        b"".join(line for line in lines if line.isascii() or not _UNSPACED.search(line.decode()))
    )


@contextmanager
def unpacked(package: str) -> Iterator[Path]:
    """Download a package, and yield a temporary folder that holds its files."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        (archive,) = folder.glob("*.deb")
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
        yield folder


def _package_files(package: str, pattern: str) -> Iterator[bytes]:
    with unpacked(package) as folder:
        for path in sorted(folder.glob(pattern)):
            is_fortune_index = path.suffix == ".dat"
            if path.is_file() and not path.is_symlink() and not is_fortune_index:
                content = path.read_bytes()
                yield gzip.decompress(content) if path.suffix in {".gz", ".dz"} else content


def _cleaned(content: bytes) -> bytes:
    valid = content.decode("utf-8-sig", errors="replace").encode()
    return valid.translate(None, _CONTROL_CHARACTERS).removesuffix(b"\n") + b"\n"
