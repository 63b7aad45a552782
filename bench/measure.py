"""Runs a case: once to compare the outputs, then in timed rounds."""

import logging
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bench import stopwatch
from bench.compare import Output, differing_share
from bench.inputs import size_of
from bench.model import Case, Contender

# A peer this many times slower than the fastest cannot set the ratio, so it is run only once.
_HOPELESS_FACTOR = 3

_log = logging.getLogger(__name__)


@dataclass
class Timing:
    output: Output
    check_seconds: float
    peak_bytes: int
    differing_share: float = 0
    rounds: list[float] = field(default_factory=list)

    @property
    def contender(self) -> Contender:
        return self.output.contender

    @property
    def seconds(self) -> float:
        return statistics.median(self.rounds) if self.rounds else self.check_seconds


@dataclass(frozen=True)
class Result:
    case: Case
    input_bytes: int
    read_seconds: float | None
    ours: Sequence[Timing]
    peers: Sequence[Timing]


def measure(
    case: Case,
    source: Path,
    *,
    ours: Sequence[Contender],
    peers: Sequence[Contender],
    reader: Contender | None,
    rounds: int,
) -> Result:
    _warm_cache(source)
    with tempfile.TemporaryDirectory(dir=source.parent, prefix=".") as scratch:
        our_timings = [_check_run(contender, source, Path(scratch)) for contender in ours]
        peer_timings = [_check_run(contender, source, Path(scratch)) for contender in peers]
        _compare(our_timings + peer_timings)

        repeated = our_timings + _in_contention(peer_timings)
        for _ in range(rounds):
            for timing in repeated:
                timing.rounds.append(_take_turn(timing.contender, source, Path(scratch)))
        reads = [
            stopwatch.seconds_to_run(reader.command(source), Path(scratch, "timed.out"))
            for _ in range(rounds)
            if reader
        ]
    return Result(
        case, size_of(source), statistics.median(reads) if reads else None, our_timings, peer_timings
    )


def _warm_cache(source: Path) -> None:
    if source.is_dir():
        for child in source.iterdir():
            _warm_cache(child)
    else:
        source.read_bytes()


@contextmanager
def _command(contender: Contender, source: Path, scratch: Path) -> Iterator[tuple[stopwatch.Command, Path]]:
    """Give the command, and the folder that it may write. That is removed afterwards."""
    with tempfile.TemporaryDirectory(dir=scratch) as parent:
        folder = Path(parent, "parts")
        destination = [contender.folder_option, str(folder)] if contender.folder_option else []
        yield [*contender.command(source), *destination], folder


def _take_turn(contender: Contender, source: Path, scratch: Path) -> float:
    """Run twice and time the second run.

    A virtual machine hands free memory back to its host, and the first run after another program pays
    up to a millisecond for each megabyte that it gets anew.
    """
    for _ in range(2):
        with _command(contender, source, scratch) as (command, _folder):
            seconds = stopwatch.seconds_to_run(command, scratch / "timed.out")
    return seconds


def _check_run(contender: Contender, source: Path, scratch: Path) -> Timing:
    output = Output(contender, scratch / f"{contender.name}.out")
    with _command(contender, source, scratch) as (command, folder):
        seconds, peak_bytes = stopwatch.seconds_and_peak_bytes(command, output.path)
        if contender.folder_option and contender.has_result:
            output.path.write_bytes(b"".join(map(Path.read_bytes, sorted(folder.glob("part-*")))))
    _log.info("  %s: %.3f s in the check run", contender.name, seconds)
    return Timing(output, seconds, peak_bytes)


def _compare(timings: Sequence[Timing]) -> None:
    """Hold every output against that of the first exact contender."""
    results = sorted((t for t in timings if t.contender.has_result), key=lambda t: t.contender.tolerance)
    for timing in results[1:]:
        timing.differing_share = differing_share(results[0].output, timing.output)
    # Left in place, they would be written to disk during the timed rounds.
    for timing in timings:
        timing.output.path.unlink()


def _in_contention(peers: Sequence[Timing]) -> list[Timing]:
    fastest = min((peer.check_seconds for peer in peers), default=0)
    return [peer for peer in peers if peer.check_seconds <= _HOPELESS_FACTOR * fastest]
