"""Runs random jobs on quern and on Hadoop Streaming, and compares exit statuses and part files."""

import argparse
import bz2
import gzip
import shlex
import subprocess
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from random_jobs import make_job

UNPACKERS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".deflate": zlib.decompress,
}


def arguments(folder: Path, output: str) -> list[str]:
    return make_job(int(folder.name)).arguments(str(folder / "in"), str(folder / output))


def prepare(folder: Path) -> None:
    (folder / "in").mkdir(parents=True)
    for name, content in make_job(int(folder.name)).files.items():
        (folder / "in" / name).write_bytes(content)
    (folder / "args").write_bytes("".join(word + "\0" for word in arguments(folder, "hadoop")).encode())


def parts(output: Path) -> dict[str, bytes]:
    return {path.name: UNPACKERS[path.suffix](path.read_bytes()) for path in sorted(output.glob("[!.]*"))}


def difference(quern: Path, folder: Path) -> str | None:
    if (status := (folder / "status").read_text()) != "0":
        return f"Hadoop exited with status {status}"
    ours = subprocess.run([quern, "streaming", *arguments(folder, "quern")], capture_output=True, check=False)
    if ours.returncode != 0:
        return f"quern exited with status {ours.returncode}: {ours.stderr!r}"
    expected, actual = parts(folder / "hadoop"), parts(folder / "quern")
    if expected.keys() != actual.keys():
        return f"Hadoop wrote {list(expected)}, quern {list(actual)}"
    for name, content in expected.items():
        lines = zip([*content.split(b"\n"), None], [*actual[name].split(b"\n"), None], strict=False)
        for number, (theirs, mine) in enumerate(lines, start=1):
            if theirs != mine:
                return f"{name}:{number}: Hadoop has {theirs!r}, quern {mine!r}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quern", type=Path)
    parser.add_argument("jars", type=Path, help="the folder of Hadoop's jars")
    parser.add_argument("work", type=Path, help="a folder to make, for the jobs")
    parser.add_argument("--jobs", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()

    seeds = range(options.first_seed, options.first_seed + options.jobs)
    folders = [options.work.resolve() / str(seed) for seed in seeds]
    for folder in folders:
        prepare(folder)
    java = ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", f"{options.jars}/*"]
    with (options.work / "hadoop.log").open("wb") as log:
        runner = Path(__file__).with_name("HadoopJobs.java")
        subprocess.run([*java, runner, *folders], stdout=log, stderr=log, check=True)

    failures = 0
    for folder in folders:
        if found := difference(options.quern, folder):
            failures += 1
            print(f"seed {folder.name}: {found}\n  {shlex.join(arguments(folder, 'quern'))}")
    print(f"{failures} of {len(folders)} jobs differ")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
