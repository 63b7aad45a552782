"""The command line."""

import argparse
import logging
import os
import subprocess
import sys
from pathlib import Path

from bench import (
    cases,
    chart,
    crawls,
    hadoop,
    hadoop_jobs,
    limits,
    machine,
    streaming,
    table,
    untuned,
    user_jobs,
)
from bench.compare import MismatchError
from bench.measure import Result, measure
from bench.model import Case
from bench.stopwatch import StoppedError

_GROUPS = {
    "users": user_jobs.CASES,
    "built-in": cases.CASES,
    "scans": [*cases.SCANS, *crawls.CASES, *streaming.CASES],
    "others": untuned.CASES,
    "limits": limits.CASES,
}
_MAIN_GROUPS = ["users", "built-in"]

_log = logging.getLogger(__name__)


def main() -> None:
    options = _parse_options()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    os.environ["QUERN_BUILD"] = str(options.quern_build)
    if options.page_agreement:
        from bench import page_agreement  # only this needs the parsers in this process

        sys.exit(page_agreement.check(options.quern_build / "quern", options.data.resolve()))
    if not options.on_hadoop:
        _run_groups(options)
    if options.on_hadoop or not (options.only or options.quern_only or options.peers_only):
        command, data = options.quern_build / "quern", options.data.resolve()
        print(f"{hadoop.race(command, data)}\n", flush=True)
        print(hadoop_jobs.time_each(options.quern_build, data))


def _run_groups(options: argparse.Namespace) -> None:
    everything: list[Result] = []
    for group, members in _GROUPS.items():
        chosen = [case for case in members if not options.only or {group, case.name} & {*options.only}]
        results = [_run(case, options) for case in chosen if case.peers or not options.peers_only]
        if not results:
            continue
        print(f"{group}:\n\n{(table.limits if group == 'limits' else table.summary)(results)}\n", flush=True)
        everything += results
    if options.chart:
        main_cases = [case for group in _MAIN_GROUPS for case in _GROUPS[group]]
        options.chart.write_text(chart.ratios([result for result in everything if result.case in main_cases]))
    if not options.quern_only:
        print(f"Every peer:\n\n{table.peer_times(everything)}\n\n{machine.peer_versions()}.")
    print(f"{machine.processor()}. Median wall time; rounds: {options.rounds}. MB is peak resident memory.\n")


def _run(case: Case, options: argparse.Namespace) -> Result:
    _log.info("%s", case.name)
    ours = [] if options.peers_only else [program.built_in(options.quern_build) for program in case.programs]
    peers = [] if options.quern_only else case.peers[: 1 if options.short else None]
    try:
        source = case.input.ensure(options.data.resolve())
        return measure(case, source, ours=ours, peers=peers, rounds=options.rounds)
    except MismatchError as error:
        sys.exit(f"bench: MISMATCH in {case.name}: {error}")
    except (OSError, StoppedError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench: {case.name} failed: {error}")


def _parse_options() -> argparse.Namespace:
    names = [*_GROUPS, *(case.name for members in _GROUPS.values() for case in members)]
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Time quern against its peers. A mismatch fails the run; a missed target does not.",
        epilog=f"Groups, then cases: {', '.join(names)}. Relative paths start at the repository's root.",
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=names, metavar="NAME", help="run these groups or cases alone")
    add("--short", action="store_true", help="run the main rows once, beside the peer that was fastest")
    add("--rounds", type=_positive, metavar="N", help="rounds (default: 3)")
    add("--data", type=Path, default="build/bench/data", metavar="DIR", help="inputs (default: %(default)s)")
    add("--quern-build", type=Path, default="build", metavar="DIR", help="quern (default: %(default)s)")
    add("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios of the main rows")
    one_side = parser.add_mutually_exclusive_group()
    one_side.add_argument("--quern-only", action="store_true", help="time quern alone, for tuning")
    one_side.add_argument("--peers-only", action="store_true", help="time and compare the peers alone")
    one_side.add_argument("--on-hadoop", action="store_true", help="run only the cases on a cluster")
    one_side.add_argument("--page-agreement", action="store_true", help="check pages against Lexbor instead")
    options = parser.parse_args()
    options.rounds = options.rounds or (1 if options.short else 3)
    options.only = options.only or (_MAIN_GROUPS if options.short else [])
    return options


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


if __name__ == "__main__":
    main()
