"""What a benchmark is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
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

    def built_in(self, build: Path) -> Contender:
        command = [str(build / self.path), *self.arguments]
        return Contender(
            self.name,
            lambda source: [*command, *(str(source / p) for p in self.parts)],
            self.as_quern_rows,
            folder_option=self.folder_option,
        )


@dataclass(frozen=True)
class Case:
    """One job on one input. `target` is the least ratio wanted of the first program."""

    name: str
    input: Input
    programs: Sequence[Program]
    peers: Sequence[Contender]
    target: float | None
