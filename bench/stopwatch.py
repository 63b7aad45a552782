"""Wall time and peak memory of one whole process."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str]


def seconds_to_run(command: Command, output: Path) -> float:
    """Run `command` with its standard output in a new file."""
    # Truncating the old file instead would make ext4 write the new one to disk on close.
    output.unlink(missing_ok=True)
    # Byte order for `sort`, with no `env` process inside the timing.
    environment = {**os.environ, "LC_ALL": "C"}
    with output.open("wb") as file:
        start = time.perf_counter()
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=file, env=environment, check=True)
        return time.perf_counter() - start


def seconds_and_peak_bytes(command: Command, output: Path) -> tuple[float, int]:
    """Like `seconds_to_run`, with the peak resident set too.

    A child's ru_maxrss starts at its parent's, so a parent of about 1 MB, GNU time, calls wait4 in
    our place. That adds a process to the seconds, so they are only a rough guide.
    """
    report = output.with_suffix(".peak")
    seconds = seconds_to_run(["time", "--format=%M", f"--output={report}", *command], output)
    return seconds, int(report.read_text()) * 1024
