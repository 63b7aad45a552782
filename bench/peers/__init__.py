"""The other tools, each in the fastest form found that gives quern's answer on the case's input."""

from collections.abc import Callable
from decimal import Decimal

from bench.model import Rows

# Some peers skip the costly corners of the word rule (soft hyphens, NFC, dotted I) on real prose.
RARE_WORDS_TOLERANCE = 0.001


def with_quern_fraction(column: int) -> Callable[[Rows], Rows]:
    """Respell one column's numbers as quern does. The values must still be equal to the last bit."""

    def respell(row: bytes) -> bytes:
        cells = row.removesuffix(b"\n").split(b"\t")
        cells[column] = format(Decimal(repr(float(cells[column]))), "f").encode()
        return b"\t".join(cells) + b"\n"

    return lambda rows: map(respell, rows)
