"""The command line."""

import argparse
import logging
import os
import subprocess
import sys
from pathlib import Path

from bench import chart, hadoop, machine, table, untuned
from bench.cases import CASES
from bench.compare import MismatchError
from bench.measure import Result, measure
from bench.model import Case, quern

_log = logging.getLogger(__name__)


def main() -> None:
    options = _parse_options()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    os.environ["QUERN_BUILD"] = str(options.quern_build)
    if options.on_hadoop:
        print(hadoop.race(options.quern_build / "quern", options.data.resolve()))
        return
    if options.page_agreement:
        from bench import page_agreement  # only this needs the parsers in this process

        sys.exit(page_agreement.check(options.quern_build / "quern", options.data.resolve()))
    named = [case for case in (*CASES, *untuned.CASES) if case.name in (options.only or ())]
    results = [_run(case, options) for case in named or CASES]

    print(table.summary(results))
    if options.chart:
        options.chart.write_text(chart.ratios(results))
    if not options.quern_only:
        print(f"\nEvery peer:\n\n{table.peer_times(results)}\n\n{machine.peer_versions()}.")
    print(f"\n{machine.processor()}. Median wall time; rounds: {options.rounds}. MB is peak resident memory.")


def _run(case: Case, options: argparse.Namespace) -> Result:
    _log.info("%s", case.name)
    ours = [] if options.peers_only else [program.built_in(options.quern_build) for program in case.programs]
    reader = None if options.peers_only else quern("linecount").built_in(options.quern_build)
    peers = [] if options.quern_only else case.peers
    try:
        source = case.input.ensure(options.data.resolve())
        return measure(case, source, ours=ours, peers=peers, reader=reader, rounds=options.rounds)
    except MismatchError as error:
        sys.exit(f"bench: MISMATCH in {case.name}: {error}")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench: {case.name} failed: {error}")


def _parse_options() -> argparse.Namespace:
    names = [case.name for case in (*CASES, *untuned.CASES)]
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Time quern against its peers. A mismatch fails the run; a missed target does not.",
        epilog=f"Cases: {', '.join(names)}. Relative paths start at the repository's root.",
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=names, metavar="NAME", help="run these cases, not those with a target")
    add("--rounds", type=_positive, default=5, metavar="N", help="timed rounds (default: %(default)s)")
    add("--data", type=Path, default="build/bench/data", metavar="DIR", help="inputs (default: %(default)s)")
    add("--quern-build", type=Path, default="build", metavar="DIR", help="quern (default: %(default)s)")
    add("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios")
    one_side = parser.add_mutually_exclusive_group()
    one_side.add_argument("--quern-only", action="store_true", help="time quern alone, for tuning")
    one_side.add_argument("--peers-only", action="store_true", help="time and compare the peers alone")
    one_side.add_argument("--on-hadoop", action="store_true", help="time quern and Java on a cluster instead")
    one_side.add_argument("--page-agreement", action="store_true", help="check pages against Lexbor instead")
    return parser.parse_args()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


if __name__ == "__main__":
    main()
