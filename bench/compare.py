"""Checks that two contenders gave the same result."""

import filecmp
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from bench.model import Contender

_CONTEXT_BYTES = 60
# The peers' sums of floats depend on the order of their terms.
_FRACTION_TOLERANCE = 1e-9


class MismatchError(Exception):
    """Two contenders disagree, so their times cannot be compared."""


@dataclass(frozen=True)
class Output:
    contender: Contender
    path: Path

    def rows(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            yield from self.contender.as_quern_rows(file)


def differing_share(expected: Output, actual: Output) -> float:
    """Return the share of rows that differ. Raise `MismatchError` if `actual` is not allowed that many."""
    if filecmp.cmp(expected.path, actual.path, shallow=False):
        return 0
    difference = _first_difference(expected, actual)
    if difference is None:
        return 0
    if actual.contender.tolerance:
        expected_rows, actual_rows = set(expected.rows()), set(actual.rows())
        differing = max(len(expected_rows - actual_rows), len(actual_rows - expected_rows))
        share = differing / max(len(expected_rows), 1)
        # With no row missing or added, the fault is in their order, which no tolerance excuses.
        if 0 < share <= actual.contender.tolerance:
            return share
    raise MismatchError(difference)


def _first_difference(expected: Output, actual: Output) -> str | None:
    pairs = zip_longest(expected.rows(), actual.rows(), fillvalue=b"")
    for number, (expected_row, actual_row) in enumerate(pairs, start=1):
        if expected_row != actual_row and not _differ_only_in_rounding(expected_row, actual_row):
            position = _common_length(expected_row, actual_row)
            return (
                f"row {number}, byte {position + 1} differs\n"
                f"  {expected.contender.name}: {_excerpt(expected_row, position)}\n"
                f"  {actual.contender.name}: {_excerpt(actual_row, position)}"
            )
    return None


def _differ_only_in_rounding(expected: bytes, actual: bytes) -> bool:
    try:
        return all(
            a == b or (b"." in a and math.isclose(float(a), float(b), rel_tol=_FRACTION_TOLERANCE))
            for a, b in zip(expected.split(b"\t"), actual.split(b"\t"), strict=True)
        )
    except ValueError:
        return False


def _common_length(left: bytes, right: bytes) -> int:
    return next(position for position, (a, b) in enumerate(zip_longest(left, right)) if a != b)


def _excerpt(row: bytes, position: int) -> str:
    """Quote a row's key and the text around `position`; a whole index row can run to megabytes."""
    if not row:
        return "(no more rows)"
    if position > 2 * _CONTEXT_BYTES:
        shown = row[:_CONTEXT_BYTES] + b"..." + row[position - _CONTEXT_BYTES : position + _CONTEXT_BYTES]
    else:
        shown = row[: position + _CONTEXT_BYTES]
    return repr(shown.decode(errors="backslashreplace"))
