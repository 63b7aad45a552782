"""Runs a case in rounds. Every run is timed, and the outputs of the first round are compared."""

import logging
import math
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench import stopwatch
from bench.compare import Output, differing_share
from bench.inputs import size_of
from bench.model import Case, Contender

# A peer this many times slower than the fastest cannot set the ratio, so it is run no further.
_HOPELESS_FACTOR = 1.5
_SECONDS_ALWAYS_ALLOWED = 3

_log = logging.getLogger(__name__)


@dataclass
class Timing:
    contender: Contender
    runs: list[stopwatch.Usage] = field(default_factory=list)
    stopped: str = ""  # why it has no time
    differing_share: float = 0
    start_up_seconds: float = 0

    @property
    def seconds(self) -> float:
        return statistics.median(run.seconds for run in self.runs) if self.runs else math.inf

    @property
    def peak_bytes(self) -> int:
        return max(run.peak_bytes for run in self.runs)


@dataclass(frozen=True)
class Result:
    case: Case
    input_bytes: int
    ours: Sequence[Timing]
    peers: Sequence[Timing]

    @property
    def fastest_peer(self) -> Timing | None:
        return min(self.peers, key=lambda peer: peer.seconds, default=None)


def measure(
    case: Case, source: Path, *, ours: Sequence[Contender], peers: Sequence[Contender], rounds: int
) -> Result:
    result = Result(case, size_of(source), [*map(Timing, ours)], [*map(Timing, peers)])
    _warm_cache(source)
    with tempfile.TemporaryDirectory(dir=source.parent, prefix=".") as folder:
        scratch = Path(folder)
        _first_round(result, source, scratch)
        longest = _HOPELESS_FACTOR * min((peer.seconds for peer in result.peers), default=0)
        repeated = [*result.ours, *(peer for peer in result.peers if peer.seconds <= longest)]
        for _ in range(rounds - 1):
            for timing in repeated:
                _run(timing, source, scratch / "timed.out").unlink()
        if (peer := result.fastest_peer) and peer.contender.start_up:
            peer.start_up_seconds = stopwatch.run(peer.contender.start_up, scratch / "timed.out").seconds
    return result


def _warm_cache(source: Path) -> None:
    if source.is_dir():
        for child in source.iterdir():
            _warm_cache(child)
    else:
        with source.open("rb") as file:
            while file.read(1 << 20):
                pass


def _first_round(result: Result, source: Path, scratch: Path) -> None:
    """Hold every output against the first. Each is then removed, or it would be written to disk."""
    expected = None
    for number, timing in enumerate([*result.ours, *result.peers]):
        fastest = min((peer.seconds for peer in result.peers), default=math.inf)
        try:
            path = _run(
                timing,
                source,
                scratch / f"{number}.out",
                max(_HOPELESS_FACTOR * fastest, _SECONDS_ALWAYS_ALLOWED),
            )
        except stopwatch.StoppedError as error:
            if timing in result.ours:
                raise
            timing.stopped = str(error)
            continue
        output = Output(timing.contender, path)
        if timing.contender.has_result and expected is None:
            expected = output
            continue
        if timing.contender.has_result and expected:
            timing.differing_share = differing_share(expected, output)
        path.unlink()
    for path in scratch.glob("*.out"):
        path.unlink()


def _run(timing: Timing, source: Path, output: Path, most_seconds: float = math.inf) -> Path:
    contender = timing.contender
    with tempfile.TemporaryDirectory(dir=output.parent) as parent:
        folder = Path(parent, "parts")
        destination = [contender.folder_option, str(folder)] if contender.folder_option else []
        timing.runs.append(stopwatch.run([*contender.command(source), *destination], output, most_seconds))
        if contender.folder_option and contender.has_result:
            output.write_bytes(b"".join(map(Path.read_bytes, sorted(folder.glob("part-*")))))
    _log.info("  %s: %.3f s", contender.name, timing.runs[-1].seconds)
    return output
