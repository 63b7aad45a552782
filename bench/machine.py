"""The hardware and the versions that a result depends on."""

import os
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path

CORES = len(os.sched_getaffinity(0))


def processor() -> str:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {CORES} cores"


def peer_versions() -> str:
    versions = {
        "ClickHouse": f"{metadata.version('chdb-core')} (chdb {metadata.version('chdb')})",
        "DuckDB": metadata.version("duckdb"),
        "Polars": metadata.version("polars"),
        "Resiliparse": metadata.version("resiliparse"),
        "selectolax": metadata.version("selectolax"),
        "ripgrep": _version_of("rg"),
        "GNU coreutils": _version_of("sort"),
        "Python": platform.python_version(),
    }
    return ", ".join(f"{name} {version}" for name, version in versions.items())


def _version_of(program: str) -> str:
    try:
        banner = subprocess.check_output([program, "--version"], text=True)
    except FileNotFoundError:
        return "not installed"
    version = re.search(r"\d+(\.\d+)+", banner)
    return version[0] if version else "unknown"
