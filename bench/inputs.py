"""The inputs that cases read, each made on first use and then kept."""

import logging
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import debian_text, generators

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


_write_zipf = partial(generators.write_zipf_text, size=256 * MEGABYTE, seed=1)


def _write_zipf_pieces(target: Path) -> None:
    whole = target.with_name("whole.txt")
    _write_zipf(whole)
    generators.write_pieces(target, source=whole, count=2048)


ZIPF = Input("zipf.txt", _write_zipf)
ZIPF_FILES = Input("zipf-files", _write_zipf_pieces)
LINES = Input("lines.txt", partial(generators.write_zipf_text, size=643 * MEGABYTE, seed=2))
ROWS = Input("rows.tsv", partial(generators.write_rows, count=8_000_000, seed=3))
RATINGS = Input("ratings.csv", partial(generators.write_ratings, count=25_000_000, movies=17_770, seed=5))
AD_LOGS = Input("ad-logs", partial(generators.write_ad_logs, impressions=1_000_000, files=1000, seed=6))
PROSE = Input("prose.txt", partial(debian_text.write_spaced_text, packages=debian_text.PROSE))
HELD_OUT_PROSE = Input(
    "held-out.txt", partial(debian_text.write_spaced_text, packages=debian_text.HELD_OUT_PROSE)
)
CHINESE = Input("chinese-prose.txt", partial(debian_text.write_text, packages=debian_text.CHINESE))
