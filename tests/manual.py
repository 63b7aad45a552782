"""Follows the README and the manual with an installed copy, each page in a folder of its own.

Usage: manual.py BUILD_DIR [--on-hadoop]

A block whose first line is a comment with a file's name is saved under that name, and C++ is compiled.
An `sh` block must succeed, and each command of a `console` block must print what follows it. Blocks
that need a cluster run with --on-hadoop, and then no others do. Those that build or install quern are
left to install.sh and minimal_debian.sh.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FILE_NAME = re.compile(r"(?://|#) ([\w/]+\.\w+)\n")
NEEDS_CLUSTER = re.compile(r"quern (cluster|hadoop) |--on hadoop")
BUILDS_QUERN = re.compile(r"^(make|sudo|git) ", re.MULTILINE)
VARYING = re.compile(r"in [\d.]+ s( on \d+ threads?)?")


class Reader:
    """Someone in the root of a checkout, who has installed quern."""

    def __init__(self, page, folder, prefix, build):
        self.page, self.folder, self.text = page, folder, page.read_text()
        self.faults, self.commands = [], 0
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "build").symlink_to(build)
        self.environment = {
            **{name: value for name, value in os.environ.items() if name != "QUERN_CLUSTER_DIR"},
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig"))),
            "CMAKE_PREFIX_PATH": str(prefix),
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder / ".local/share"),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
        }

    def run(self, script):
        self.commands += 1
        return subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def expect_success(self, script):
        if (outcome := self.run(script)).returncode != 0:
            self.faults.append(f"{script}\nfailed:\n{outcome.stdout}")

    def expect_output(self, command, expected):
        texts = (VARYING.sub("in a while", text) for text in (expected, self.run(command).stdout))
        if difference := "".join(difflib.unified_diff(*(text.splitlines(True) for text in texts))):
            self.faults.append(f"$ {command}\n{difference}")

    def save(self, name, body):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(body)
        if name.endswith(".cpp") and f"-O3 {name}" not in self.text:
            self.expect_success(f"g++ -fsyntax-only $(pkg-config --cflags quern) {name}")

    def follow_block(self, language, body):
        if name := FILE_NAME.match(body):
            self.save(name[1], body)
        elif language == "console":
            for command, expected in COMMAND.findall(body):
                self.expect_output(command, expected)
        elif language == "sh" and not BUILDS_QUERN.search(body):
            self.expect_success(body)
        elif language in ("cpp", ""):
            self.faults.append(f"this block has no language, or no file name:\n{body}")

    def check_links(self):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", self.text)):
            target = self.page.parent / path if path else self.page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                self.faults.append(f"the link {path}#{anchor} leads nowhere")

    def follow(self, on_hadoop):
        self.check_links()
        try:
            for language, body in BLOCK.findall(self.text):
                if (language == "sh" and bool(NEEDS_CLUSTER.search(body))) == on_hadoop:
                    self.follow_block(language, body)
        finally:
            if on_hadoop and self.commands:
                self.expect_success("quern cluster stop")
        return self


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main(build, on_hadoop):
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1 if on_hadoop else 2) as pool:
        prefix = Path(scratch, "prefix")
        subprocess.run(
            ["cmake", "--install", build, "--prefix", prefix], check=True, stdout=subprocess.DEVNULL
        )
        readers = [Reader(page, Path(scratch, page.stem), prefix, build) for page in pages]
        readers = list(pool.map(lambda reader: reader.follow(on_hadoop), readers))
    faults = [f"{reader.page.relative_to(ROOT)}: {fault}" for reader in readers for fault in reader.faults]
    commands = sum(reader.commands for reader in readers)
    print(*faults, f"manual: {commands} commands on {len(pages)} pages, {len(faults)} faults", sep="\n")
    return 1 if faults or commands == 0 else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), "--on-hadoop" in sys.argv))
