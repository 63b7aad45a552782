"""What a benchmark is made of."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bench.inputs import Input
from bench.stopwatch import Command

Rows = Iterable[bytes]


@dataclass(frozen=True)
class Contender:
    """A command that prints the result for a given input."""

    name: str
    command: Callable[[Path], Command]
    # Rewrites the output in quern's layout for the comparison. It is never timed.
    as_quern_rows: Callable[[Rows], Rows] = iter
    # The share of rows that may differ, where the fastest form bends the word rule.
    tolerance: float = 0
    # False for a peer that is timed on the first step of the job alone, and so has no result.
    has_result: bool = True
    # For a command that prints nothing: the option that names a new folder for its part files.
    folder_option: str | None = None
    # A command that starts the program and does no work.
    start_up: Command = ()

    def on_files_of_folder(self) -> Contender:
        return replace(self, command=lambda source: self.command(source / "*"))


@dataclass(frozen=True)
class Program:
    """One of quern's programs, by its path in the build folder, with the arguments before the input."""

    name: str
    path: str
    arguments: Sequence[str] = ()
    as_quern_rows: Callable[[Rows], Rows] = iter
    # For a job with several inputs: their names inside the case's folder.
    parts: Sequence[str] = ("",)
    folder_option: str | None = None

    has_result: bool = True
    reads_pipe: bool = False

    def built_in(self, build: Path) -> Contender:
        def command(source: Path) -> Command:
            words = [str(build / self.path), *self.arguments]
            if self.reads_pipe:
                return ["sh", "-c", 'cat "$0" | "$@"', str(source), *words]
            return [*words, *(str(source / part) for part in self.parts)]

        return Contender(
            self.name,
            command,
            self.as_quern_rows,
            has_result=self.has_result,
            folder_option=self.folder_option,
        )


def quern(job: str, *arguments: str) -> Program:
    return Program("quern", "quern", [job, "-q", *arguments])


@dataclass(frozen=True)
class Limit:
    """For a case without peers: on its first program's seconds, or on the second's as a multiple of them."""

    most: float = math.inf
    least: float = 0


@dataclass(frozen=True)
class Case:
    """One job on one input. `target` is the least ratio wanted. The peer that was fastest comes first."""

    name: str
    input: Input
    programs: Sequence[Program]
    peers: Sequence[Contender]
    target: float | None
    limit: Limit | None = None
