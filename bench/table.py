"""The results as Markdown."""

from collections.abc import Iterator, Sequence

from bench.inputs import MEGABYTE
from bench.measure import Result, Timing

_COLUMNS = (
    "Case",
    "Input",
    "Read, s",
    "quern, s",
    "Fastest peer, s",
    "Ratio",
    "Target",
    "Met",
    "quern, MB",
    "Peer, MB",
)


def summary(results: Sequence[Result]) -> str:
    rows = [_COLUMNS, ["---"] * len(_COLUMNS), *(row for result in results for row in _rows(result))]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def peer_times(results: Sequence[Result]) -> str:
    return "\n".join(
        f"- {result.case.name}: {'; '.join(map(_peer_time, _fastest_first(result.peers)))}"
        for result in results
    )


def _rows(result: Result) -> Iterator[Sequence[str]]:
    peer = next(iter(_fastest_first(result.peers)), None)
    yield _row(result, result.case.name, next(iter(result.ours), None), peer, result.case.target)
    for other in result.ours[1:]:
        yield _row(result, f"{result.case.name}, {other.contender.name}", other, peer, target=None)


def _row(
    result: Result, name: str, ours: Timing | None, peer: Timing | None, target: float | None
) -> list[str]:
    ratio = peer.seconds / ours.seconds if ours and peer else None
    return [
        name,
        f"{result.case.input.name}, {result.input_bytes / MEGABYTE:.0f} MB",
        f"{result.read_seconds:#.2g}" if result.read_seconds else "",
        _seconds(ours) if ours else "",
        f"{peer.contender.name} {_seconds(peer)}" if peer else "",
        f"{ratio:.2f}x" if ratio else "",
        f"{target:g}x" if target else "",
        ("yes" if ratio >= target else "**no**") if ratio and target else "",
        _peak_megabytes(ours) if ours else "",
        _peak_megabytes(peer) if peer else "",
    ]


def _fastest_first(timings: Sequence[Timing]) -> list[Timing]:
    return sorted(timings, key=lambda timing: timing.seconds)


def _peer_time(peer: Timing) -> str:
    text = f"{peer.contender.name} {_seconds(peer)} s"
    if not peer.rounds:
        text += " (one run)"
    if peer.differing_share:
        text += f" ({peer.differing_share:.3%} of rows differ, {peer.contender.tolerance:.3%} allowed)"
    return text


def _seconds(timing: Timing) -> str:
    return f"{timing.seconds:#.3g}"


def _peak_megabytes(timing: Timing) -> str:
    return f"{timing.peak_bytes / MEGABYTE:.0f}"
