"""Seeded text: the same bytes on every machine."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

RARE_WORD = "millstone"

_RARE_WORD_RANK = 50_000
_VOCABULARY_SIZE = 1_000_000
_LONGEST_WORD = 23
_LINES_PER_BLOCK = 100_000
_ALPHABET = np.frombuffer(b"abcdefghijklmnopqrstuvwxyz", dtype=np.uint8)
_ENGLISH_LETTER_WEIGHTS = np.array(
    [82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1]
)


def write_zipf_text(target: Path, *, size: int, seed: int) -> None:
    """Write lines of lower-case words, stopping at the last line end within `size` bytes."""
    with target.open("wb") as file:
        for block in _zipf_blocks(np.random.default_rng(seed)):
            room = size - file.tell()
            if len(block) >= room:
                file.write(block[: block.rfind(b"\n", 0, room) + 1])
                return
            file.write(block)


def write_pieces(target: Path, *, source: Path, count: int) -> None:
    """Cut `source` at line ends into a folder of `count` files of about one size."""
    target.mkdir()
    size = source.stat().st_size
    with source.open("rb") as file:
        for number in range(count):
            end = size * (number + 1) // count
            piece = file.read(end - file.tell()) + file.readline()
            (target / f"{number:04}.txt").write_bytes(piece)


def write_rows(target: Path, *, count: int, seed: int) -> None:
    """Write `word TAB number` rows in random order, about eight to a key."""
    random = np.random.default_rng(seed)
    words = vocabulary(random)
    with target.open("wb") as file:
        for start in range(0, count, _LINES_PER_BLOCK):
            rows = min(_LINES_PER_BLOCK, count - start)
            keys = random.integers(len(words), size=rows).tolist()
            values = random.integers(10**15, size=rows).tolist()
            file.writelines(
                b"%s\t%d\n" % (words[key], value) for key, value in zip(keys, values, strict=True)
            )


def write_ad_logs(target: Path, *, impressions: int, files: int, seed: int) -> None:
    """Run quern's own generator, from the build folder that QUERN_BUILD names."""
    program = Path(os.environ["QUERN_BUILD"], "tools", "make_ad_logs")
    subprocess.run([program, target, str(impressions), str(files), str(seed)], check=True)


def _zipf_blocks(random: np.random.Generator) -> Iterator[bytes]:
    words = vocabulary(random)
    padded = np.array(words, dtype=f"S{_LONGEST_WORD + 1}").view(np.uint8).reshape(len(words), -1)
    cumulative_weights = np.cumsum(1 / np.arange(1, len(words) + 1))
    while True:
        line_ends = np.cumsum(random.integers(6, 19, size=_LINES_PER_BLOCK))
        ranks = np.searchsorted(cumulative_weights, random.random(line_ends[-1]) * cumulative_weights[-1])
        tokens = padded[ranks]
        tokens[:, -1] = ord(" ")
        tokens[line_ends - 1, -1] = ord("\n")
        yield tokens[tokens != 0].tobytes()


def vocabulary(random: np.random.Generator) -> list[bytes]:
    """Return distinct words by falling frequency. As in real text, the frequent ones are short."""
    typical_lengths = 2 + 0.52 * np.log(np.arange(1, _VOCABULARY_SIZE + 1))
    spread = random.lognormal(sigma=0.25, size=_VOCABULARY_SIZE)
    lengths = np.clip(np.rint(typical_lengths * spread), 1, _LONGEST_WORD).astype(int).tolist()
    weights = _ENGLISH_LETTER_WEIGHTS / _ENGLISH_LETTER_WEIGHTS.sum()
    letters = random.choice(_ALPHABET, size=_VOCABULARY_SIZE * _LONGEST_WORD, p=weights).tobytes()

    words: list[bytes] = []
    taken = {RARE_WORD.encode()}
    for rank, length in enumerate(lengths):
        start = rank * _LONGEST_WORD
        end = start + length
        while letters[start:end] in taken:
            end += 1
        words.append(letters[start:end])
        taken.add(words[-1])
    words[_RARE_WORD_RANK] = RARE_WORD.encode()
    return words
