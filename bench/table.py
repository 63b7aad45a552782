"""The results as Markdown."""

from collections.abc import Iterator, Sequence

from bench.inputs import MEGABYTE
from bench.measure import Result, Timing
from bench.model import Limit

_COLUMNS = (
    "Case",
    "Input",
    "quern, s",
    "Fastest peer, s",
    "Its start-up, s",
    "Ratio",
    "Target",
    "Met",
    "quern, MB",
    "Peer, MB",
)


def summary(results: Sequence[Result]) -> str:
    return markdown(_COLUMNS, [row for result in results for row in _rows(result)])


def limits(results: Sequence[Result]) -> str:
    columns = ("Case", "Input", "First, s", "Second", "Second, s", "Figure", "Target", "Met")
    return markdown(
        columns, [_limit_row(result, result.case.limit) for result in results if result.case.limit]
    )


def markdown(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def peer_times(results: Sequence[Result]) -> str:
    return "\n".join(
        f"- {result.case.name}: {'; '.join(map(_peer_time, _fastest_first(result.peers)))}"
        for result in results
        if result.peers
    )


def _rows(result: Result) -> Iterator[Sequence[str]]:
    peer, target = result.fastest_peer, result.case.target
    yield _row(result, _title(result), next(iter(result.ours), None), peer, target)
    for other in result.ours[1:]:
        yield _row(result, f"{result.case.name}, {other.contender.name}", other, peer, target)


def _title(result: Result) -> str:
    """Name the options too, unless the job has its defaults."""
    options = [word for word in result.case.programs[0].arguments if word != "-q"][1:]
    is_short = options and options[0].startswith(("--", "-E"))
    return result.case.name + (f" (`{' '.join(options)}`)".replace("|", "\\|") if is_short else "")


def _row(
    result: Result, name: str, ours: Timing | None, peer: Timing | None, target: float | None
) -> list[str]:
    ratio = peer.seconds / ours.seconds if ours and peer else None
    return [
        name,
        _input(result),
        _seconds(ours) if ours else "",
        f"{peer.contender.name} {_seconds(peer)}" if peer else "",
        f"{peer.start_up_seconds:.2f}" if peer and peer.start_up_seconds else "",
        f"{ratio:.2f}x" if ratio else "",
        f"{target:g}x" if target else "",
        _verdict(ratio >= target) if ratio and target else "",
        _peak_megabytes(ours) if ours else "",
        _peak_megabytes(peer) if peer else "",
    ]


def _limit_row(result: Result, limit: Limit) -> list[str]:
    first, *others = result.ours
    second = next(iter(others), None)
    figure, unit = (second.seconds / first.seconds, "x") if second else (first.seconds, " s")
    return [
        result.case.name,
        _input(result),
        _seconds(first),
        second.contender.name if second else "",
        _seconds(second) if second else "",
        f"{figure:#.3g}{unit}",
        f"at least {limit.least:g}{unit}" if limit.least else f"at most {limit.most:g}{unit}",
        _verdict(limit.least <= figure <= limit.most),
    ]


def _input(result: Result) -> str:
    size = result.input_bytes / MEGABYTE
    return f"{result.case.input.name}, " + (f"{size:.0f} MB" if size >= 1 else f"{size * 1000:.3g} kB")


def _verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def _fastest_first(timings: Sequence[Timing]) -> list[Timing]:
    return sorted(timings, key=lambda timing: timing.seconds)


def _peer_time(peer: Timing) -> str:
    if peer.stopped:
        return f"{peer.contender.name} {peer.stopped}"
    text = f"{peer.contender.name} {_seconds(peer)} s"
    if len(peer.runs) == 1:
        text += " (one run)"
    if peer.differing_share:
        text += f" ({peer.differing_share:.3%} of rows differ, {peer.contender.tolerance:.3%} allowed)"
    return text


def _seconds(timing: Timing) -> str:
    return f"{timing.seconds:#.3g}"


def _peak_megabytes(timing: Timing) -> str:
    return f"{timing.peak_bytes / MEGABYTE:.0f}"
