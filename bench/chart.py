"""The ratios as an SVG bar chart."""

from collections.abc import Sequence
from html import escape

from bench.measure import Result

_LEFT, _BAR_ROOM, _RIGHT, _ROW, _TOP = 150, 420, 190, 22, 34
_LARGEST_RATIO = 10


def ratios(results: Sequence[Result]) -> str:
    """Draw each case that has a peer."""
    drawn = [result for result in results if result.ours and result.peers]
    width, height = _LEFT + _BAR_ROOM + _RIGHT, _TOP + _ROW * len(drawn) + 8
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
            ' font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="white"/>',
            f'<text x="{_LEFT}" y="20">Speed over the fastest peer; a tick marks the target</text>',
            *(_row(result, _TOP + _ROW * number) for number, result in enumerate(drawn)),
            "</svg>\n",
        ]
    )


def _row(result: Result, top: int) -> str:
    peer = min(result.peers, key=lambda timing: timing.seconds)
    ratio = peer.seconds / result.ours[0].seconds
    target = result.case.target or 1
    colour = "#2a7ab0" if ratio >= target else "#e0a030"
    return (
        f'<text x="{_LEFT - 8}" y="{top + 13}" text-anchor="end">{escape(result.case.name)}</text>'
        f'<rect x="{_LEFT}" y="{top}" width="{_length(ratio)}" height="16" fill="{colour}"/>'
        f'<rect x="{_LEFT + _length(target)}" y="{top - 1}" width="2" height="18"/>'
        f'<text x="{_LEFT + _length(max(ratio, target)) + 8}" y="{top + 13}">'
        f"{ratio:.1f}x {escape(peer.contender.name)}</text>"
    )


def _length(ratio: float) -> int:
    return round(_BAR_ROOM * min(ratio / _LARGEST_RATIO, 1))
