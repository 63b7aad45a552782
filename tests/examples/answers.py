"""Runs the cookbook's programs on random data, and compares each with an answer from plain Python.

Usage: answers.py BUILD_DIR [--on-hadoop]

Every way of running a program must also give the same bytes.
"""

import json
import math
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

SHAPES = [
    "-j 1",
    "-j 4 --split-size 3K",
    "-j 1 --memory 1M",
    "-j 16 --memory 1M --split-size 20K",
]
ON_HADOOP = ["-j 1", "--on hadoop --reducers 2 --split-size 400K"]
START = datetime(2027, 1, 5, tzinfo=UTC)


def grouped(pairs):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return sorted(groups.items())


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path.name


def stations(folder, rng):
    readings = [(f"Zürich {rng.randrange(900)}", Decimal(rng.randint(-999, 999)) / 10) for _ in range(60000)]
    name = write_lines(folder / "readings", (f"{station};{degrees}" for station, degrees in readings))
    return [name], [
        (key, min(values), float(sum(values) / len(values)), max(values)) for key, values in grouped(readings)
    ]


def join(folder, rng):
    countries = {customer: f"C{rng.randrange(40)}" for customer in rng.sample(range(30000), 20000)}
    orders = [(rng.randrange(30000), Decimal(rng.randrange(20000)) / 100) for _ in range(60000)]
    names = [
        write_lines(folder / "customers", ["id,country", *(f"{a},{b}" for a, b in countries.items())]),
        write_lines(folder / "orders", ["price,customer", *(f"{b},{a}" for a, b in orders)]),
    ]
    matched = ((countries[customer], price) for customer, price in orders if customer in countries)
    return names, [(country, sum(prices), len(prices)) for country, prices in grouped(matched)]


def sessions(folder, rng):
    events = [
        (f"c{rng.randrange(2000)}", START + timedelta(seconds=rng.randrange(40000))) for _ in range(30000)
    ]
    lines = (json.dumps({"time": time.isoformat(), "client": client}) for client, time in events)
    gap = timedelta(minutes=30)
    visits = [
        (key, 1 + sum(b - a > gap for a, b in pairwise(sorted(times)))) for key, times in grouped(events)
    ]
    return [write_lines(folder / "events", lines)], visits


def access_log(folder, rng):
    requests = [
        (
            START + timedelta(seconds=rng.randrange(200000)),
            f"/p{int(rng.paretovariate(0.6))}",
            rng.choice(["200", "404"]),
        )
        for _ in range(20000)
    ]
    zone = timezone(timedelta(hours=-5))
    lines = (
        f'::1 - - [{time.astimezone(zone):%d/%b/%Y:%H:%M:%S %z}] "GET {path}?q=1 HTTP/1.1" {status} 5'
        for time, path, status in requests
    )
    rows = []
    for (hour, status), paths in grouped(((time.hour, status), path) for time, path, status in requests):
        ranked = sorted(Counter(paths).items(), key=lambda hits: (-hits[1], hits[0]))
        rows += [(hour, status, path, count) for path, count in ranked[:3]]
    return [write_lines(folder / "log", lines)], rows


def pagerank(folder, rng):
    # A round takes several Hadoop jobs, so there it stops early.
    tolerance = 0.5 if "--on-hadoop" in sys.argv else 1e-9
    links = [(f"n{rng.randrange(3000)}", f"n{int(4000 * rng.random() ** 3)}") for _ in range(15000)]
    targets = {node: set(values) for node, values in grouped(links)}
    nodes = sorted({node for link in links for node in link})
    ranks = dict.fromkeys(nodes, 1 / len(nodes))
    for _ in range(1000):
        dangling = sum(rank for node, rank in ranks.items() if node not in targets)
        after = dict.fromkeys(nodes, (0.15 + 0.85 * dangling) / len(nodes))
        for node, values in targets.items():
            for target in values:
                after[target] += 0.85 * ranks[node] / len(values)
        ranks, before = after, ranks
        if sum(abs(ranks[node] - before[node]) for node in nodes) <= tolerance:
            break
    name = write_lines(folder / "links", ["from,to", *(f"{a},{b}" for a, b in links)])
    return [name, f"--tolerance={tolerance}"], list(ranks.items())


def tfidf(folder, rng):
    (folder / "texts").mkdir()
    counts = {}
    for number in range(30):
        words = ["".join(rng.choices("abcdefgh", k=rng.randint(1, 5))) for _ in range(3000)]
        counts[write_lines(folder / "texts" / f"{number:02}", words)] = Counter(words)
    having = Counter(word for words in counts.values() for word in words)
    return ["texts"], [
        (name, word, count * math.log(len(counts) / having[word]))
        for name, words in counts.items()
        for word, count in sorted(words.items())
    ]


def embedded(_folder, _rng):
    sums = Counter(sum(map(int, str(number))) for number in range(250001))
    return ["250001"], [("a", 2), ("b", 1), *sorted(sums.items())]


def is_same(text, expected):
    if isinstance(expected, float):
        return math.isclose(float(text), expected, rel_tol=1e-9)
    return type(expected)(text) == expected


def faults_of(example, build, shapes):
    with tempfile.TemporaryDirectory() as folder:
        arguments, expected = example(Path(folder), random.Random(example.__name__))
        outputs = {
            shape: subprocess.check_output(
                [build / "examples" / example.__name__, *arguments, *shape], cwd=folder, text=True
            )
            for shape in ([()] if example is embedded else [("-q", *shape.split()) for shape in shapes])
        }
    first = next(iter(outputs.values()))
    yield from (f"other bytes with {' '.join(shape)}" for shape, output in outputs.items() if output != first)
    rows = [line.split("\t") for line in first.splitlines()]
    if len(rows) != len(expected):
        yield f"{len(rows)} rows, not {len(expected)}"
    for row, wanted in zip(rows, expected, strict=False):
        if not all(map(is_same, row, wanted, strict=True)):
            yield f"{row}, not {wanted}"
            return


def main(build, shapes):
    examples = [stations, join, sessions, access_log, pagerank, tfidf, embedded]
    faults = [
        f"{example.__name__}: {fault}" for example in examples for fault in faults_of(example, build, shapes)
    ]
    print(*faults, f"examples: {len(examples)} programs, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), ON_HADOOP if "--on-hadoop" in sys.argv else SHAPES))
