"""The inputs that cases read, each made on first use and then kept."""

import logging
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import debian_text, generators, tables

MEGABYTE = 1_000_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Input:
    """A file or folder, and the function that writes it at a given path."""

    name: str
    write: Callable[[Path], None]

    def ensure(self, data: Path) -> Path:
        """Return the input's path under `data`. An interrupted run leaves nothing at that path."""
        path = data / self.name
        if not path.exists():
            _log.info("making %s", path)
            data.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=data, prefix=".") as staging:
                draft = Path(staging, self.name)
                self.write(draft)
                draft.rename(path)
        return path


def size_of(path: Path) -> int:
    """Return the bytes in a file, or in all the files below a folder."""
    return sum(map(size_of, path.iterdir())) if path.is_dir() else path.stat().st_size


def _zipf_text(name: str, megabytes: int, seed: int) -> Input:
    return Input(name, partial(generators.write_zipf_text, size=megabytes * MEGABYTE, seed=seed))


def pieces_of(source: Input, name: str, count: int) -> Input:
    def write(target: Path) -> None:
        generators.write_pieces(target, source=source.ensure(target.parent.parent), count=count)

    return Input(name, write)


ZIPF = _zipf_text("zipf-2gb.txt", 2000, seed=4)
ZIPF_FILES = pieces_of(ZIPF, "zipf-2gb-files", 2048)
SMALL_ZIPF = _zipf_text("zipf-200mb.txt", 200, seed=1)
ROWS = Input("rows.tsv", partial(generators.write_rows, count=8_000_000, seed=3))
RECORDS = Input("records.txt", partial(tables.write_sort_records, count=20_000_000))
RATINGS = Input("ratings-2gb.csv", partial(tables.write_ratings, count=77_000_000))
AD_LOGS = Input("ad-logs-2gb", partial(generators.write_ad_logs, impressions=3_000_000, files=1000, seed=6))
PROSE = Input("prose.txt", partial(debian_text.write_spaced_text, packages=debian_text.PROSE))
HELD_OUT_PROSE = Input(
    "held-out.txt", partial(debian_text.write_spaced_text, packages=debian_text.HELD_OUT_PROSE)
)
CHINESE = Input("chinese-prose.txt", partial(debian_text.write_text, packages=debian_text.CHINESE))
