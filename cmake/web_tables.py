"""Writes the tables of the web's standards as C++, from the system's copies of them.

Usage: web_tables.py WEBENCODINGS_LABELS PUBLIC_SUFFIX_LIST OUTPUT
"""

import html.entities
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path

# Labels of the Encoding standard that webencodings 0.5 lacks. The standard gives ISO-2022-CN no decoder,
# as a guard against scripts; a word count has more use for the text.
_NEWER_LABELS = {
    **dict.fromkeys(("unicode11utf8", "unicode20utf8", "x-unicode20utf8"), "utf-8"),
    **dict.fromkeys(("csunicode", "iso-10646-ucs-2", "ucs-2", "unicode", "unicodefeff"), "utf-16le"),
    "unicodefffe": "utf-16be",
    "koi8-ru": "koi8-u",
    "ms932": "shift_jis",
    **{label: label for label in ("iso-2022-cn", "iso-2022-cn-ext", "replacement")},
}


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
    labels = runpy.run_path(str(labels_module))["LABELS"] | _NEWER_LABELS
    output.write_text(
        _table("NamedCharacter", "kNamedCharacters", html.entities.html5.items())
        + _table("EncodingLabel", "kEncodingLabels", labels.items())
        + _table("TopLevelDomain", "kTopLevelDomains", [(name,) for name in _top_level_domains(suffix_list)])
    )


if __name__ == "__main__":
    main()
