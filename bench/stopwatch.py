"""Wall time and peak memory of one whole process."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str]

# Past this, a peer would push the input out of the page cache.
_MOST_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4
_SECONDS_BETWEEN_LOOKS = 0.25


class StoppedError(Exception):
    """A command was stopped at a limit of time or memory."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_bytes: int


def run(command: Command, output: Path, most_seconds: float = 3600) -> Usage:
    """Run `command` with its standard output in a new file.

    A child's peak memory starts at its parent's, so a parent of about 1 MB, GNU time, waits for it.
    """
    # Truncating the old file instead would make ext4 write the new one to disk on close.
    output.unlink(missing_ok=True)
    # Byte order for `sort`, with no `env` process inside the timing.
    environment = {**os.environ, "LC_ALL": "C"}
    report = output.with_suffix(".peak")
    timed = ["time", "--format=%M", f"--output={report}", *command]
    ended, reasons = threading.Event(), list[str]()

    def watch(pid: int) -> None:
        while not reasons and not ended.wait(_SECONDS_BETWEEN_LOOKS):
            if time.perf_counter() - start > most_seconds:
                reasons.append(f"stopped after {most_seconds:.1f} s")
            elif _resident_bytes_of_child(pid) > _MOST_BYTES:
                reasons.append(f"stopped at {_MOST_BYTES / 1e9:.0f} GB")
        if reasons:
            os.killpg(pid, signal.SIGKILL)

    with output.open("wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen(
            timed, stdin=subprocess.DEVNULL, stdout=file, env=environment, process_group=0
        )
        threading.Thread(target=watch, args=[process.pid]).start()
        try:
            status = process.wait()
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGINT)
            raise
        finally:
            seconds = time.perf_counter() - start
            ended.set()
    if reasons:
        raise StoppedError(reasons[0])
    if status != 0:
        raise subprocess.CalledProcessError(status, command)
    return Usage(seconds, int(report.read_text()) * 1024)


def _resident_bytes_of_child(pid: int) -> int:
    try:
        child = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0]
        return int(Path(f"/proc/{child}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError, IndexError:  # it has just ended
        return 0
