"""ripgrep and GNU coreutils."""

from bench.generators import RARE_WORD
from bench.machine import CORES
from bench.model import Contender, Rows


def _as_linecount_row(rows: Rows) -> Rows:
    return [b"line\t%s\n" % row.split()[0] for row in rows]


def _as_grep_row(matches: Rows) -> Rows:
    """Join `[PATH:]LINE:TEXT` rows, whose files come in any order, into one."""
    places = [match.rpartition(b"/")[2].split(b":")[:-1] for match in matches]
    places.sort(key=lambda place: (place[:-1], int(place[-1])))
    return [b"%s\t%s\n" % (RARE_WORD.encode(), b",".join(b":".join(place) for place in places))]


def _ripgrep(reading: str) -> Contender:
    options = ["--no-config", "--no-ignore", "--text", "--line-number", "--only-matching", "--fixed-strings"]
    return Contender(
        f"ripgrep {reading}", lambda source: ["rg", *options, reading, RARE_WORD, str(source)], _as_grep_row
    )


# Which way of reading wins depends on the kernel and on the number of files.
RIPGREP = [_ripgrep("--mmap"), _ripgrep("--no-mmap")]
WC = Contender("wc -l", lambda source: ["wc", "-l", str(source)], _as_linecount_row)
SORT_COMMAND = ["sort", f"--parallel={CORES}", "--buffer-size=4G"]
SORT = Contender("GNU sort", lambda source: [*SORT_COMMAND, str(source)])
