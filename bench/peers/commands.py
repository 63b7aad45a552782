"""ripgrep and GNU coreutils."""

from collections import defaultdict

from bench.machine import CORES
from bench.model import Contender, Rows


def _as_linecount_row(rows: Rows) -> Rows:
    return [b"line\t%s\n" % row.split()[0] for row in rows]


def _as_grep_rows(matches: Rows) -> Rows:
    """Gather `[PATH:]LINE:TEXT` rows, whose files come in any order, by their text."""
    places = defaultdict(list)
    for match in matches:
        *file, line, text = match.rstrip(b"\n").rpartition(b"/")[2].split(b":")
        places[text].append((file, int(line)))
    for text, found in sorted(places.items()):
        yield b"%s\t%s\n" % (
            text,
            b",".join(b":".join([*file, b"%d" % line]) for file, line in sorted(found)),
        )


def ripgrep(*search: str) -> list[Contender]:
    """Take quern's arguments. Which way of reading wins depends on the kernel and on the number of files."""
    syntax = [] if "-E" in search else ["--fixed-strings"]
    options = [
        "--no-config",
        "--no-ignore",
        "--text",
        "--line-number",
        "--only-matching",
        *syntax,
        search[-1],
    ]

    def contender(reading: str) -> Contender:
        return Contender(
            f"ripgrep {reading}", lambda source: ["rg", reading, *options, str(source)], _as_grep_rows
        )

    return [contender("--mmap"), contender("--no-mmap")]


WC = Contender("wc -l", lambda source: ["wc", "-l", str(source)], _as_linecount_row)
SORT_COMMAND = ["sort", f"--parallel={CORES}", "--buffer-size=4G"]
SORT = Contender("GNU sort", lambda source: [*SORT_COMMAND, str(source)])
