"""Writes the tables of the web's standards as C++, from the system's copies of them.

Usage: web_tables.py WEBENCODINGS_LABELS PUBLIC_SUFFIX_LIST OUTPUT
"""

import html.entities
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path


def _literal(text: str) -> str:
    return '{"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"}'


def _table(row_type: str, name: str, rows: Iterable[tuple[str, ...]]) -> str:
    lines = ["{" + ", ".join(map(_literal, row)) + "},\n" for row in sorted(rows)]
    return f"inline constexpr std::array<{row_type}, {len(lines)}> {name}{{{{\n{''.join(lines)}}}}};\n"


def _top_level_domains(suffix_list: Path) -> set[str]:
    lines = suffix_list.read_text(encoding="utf-8").splitlines()
    labels = {line.rpartition(".")[2] for line in lines if line and not line.startswith("//")}
    return {label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels}


def main() -> None:
    labels_module, suffix_list, output = map(Path, sys.argv[1:])
    labels = runpy.run_path(str(labels_module))["LABELS"]
    output.write_text(
        _table("NamedCharacter", "kNamedCharacters", html.entities.html5.items())
        + _table("EncodingLabel", "kEncodingLabels", labels.items())
        + _table("TopLevelDomain", "kTopLevelDomains", [(name,) for name in _top_level_domains(suffix_list)])
    )


if __name__ == "__main__":
    main()
