"""Random streaming jobs whose result Hadoop fixes.

Hadoop leaves the order of equal keys open, so here equal keys have equal values, and a comparator
ends by comparing whole keys. Its numeric comparison is no order at all on some mixtures (1.0 equals
both 1x and 1y, which differ), so a numeric column draws from one family of spellings.
"""

import bz2
import gzip
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

LIB = "org.apache.hadoop.mapred.lib."
TEXT = "org.apache.hadoop.io.Text"
LONG = "org.apache.hadoop.io.LongWritable"

SEPARATORS = ["\t", "\t", ",", " ", ";", "::", "<>", "§"]
ATOMS = [
    *(bytes([byte]) for byte in b"abAB019-.:<~\x00\x01\x7f\x80\xc3\xff"),
    *(character.encode() for character in "éß€\ufffd\uffee😀"),
    *(b"\xed\xa0\x80", b"\xe2\x82", b"\xf0\x9f\x98", b"\xc0\xaf", b"\xf4\x90\x80\x80", b"\xe0\x80"),
]
PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".deflate": zlib.compress,
}


@dataclass
class Job:
    properties: dict[str, object] = field(default_factory=dict)
    options: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    def arguments(self, source: str, output: str) -> list[str]:
        generic = [word for name, value in self.properties.items() for word in ("-D", f"{name}={value}")]
        return [*generic, "-input", source, "-output", output, *self.options]


def make_job(seed: int) -> Job:
    random = Random(seed)
    job = Job()
    KINDS[seed % len(KINDS)](random, job)
    if "-numReduceTasks" not in job.options:
        job.options += ["-numReduceTasks", str(random.choice([1, 2, 3, 4, 7]))]
    if random.random() < 0.3:
        job.properties["mapreduce.output.textoutputformat.separator"] = random.choice(SEPARATORS)
    if random.random() < 0.15:
        job.properties["mapred.output.compress"] = "true"
        codec = random.choice(["Gzip", "BZip2", "Default"])
        job.properties["mapred.output.compression.codec"] = f"org.apache.hadoop.io.compress.{codec}Codec"
    if random.random() < 0.15:
        job.options.append("-lazyOutput")
    return job


def _word(random: Random, least: int = 0) -> bytes:
    return b"".join(random.choices(ATOMS, k=random.randint(least, 3)))


def _decimal(random: Random) -> bytes:
    whole = random.choice(["0", "", "1", "2", "10", "99", str(random.getrandbits(80))])
    fraction = random.choice(["", ".0", ".5", ".50", ".05", ".25"]) if whole else ".5"
    return (random.choice(["", "", "-"]) + whole + fraction).encode()


def _odd_integer(random: Random) -> bytes:
    digits = random.choice(["", "0", "00"]) + str(random.choice([1, 5, 7, 12, 70, 100]))
    number = random.choice(["", "", "-"]) + digits + random.choice(["", "", "x", "y", "e9", "%", "é"])
    return random.choice([number] * 5 + ["abc", "abd", "b", "+5", "é", "0"]).encode()


def _add_files(random: Random, job: Job, lines: list[bytes], *, count: int = 0, packed: bool = True) -> None:
    random.shuffle(lines)
    count = count or random.randint(1, 3)
    for number in range(count):
        ends = random.choice([[b"\n"], [b"\n"], [b"\r\n"], [b"\n", b"\r", b"\r\n"]])
        text = b"".join(line + random.choice(ends) for line in lines[number::count])
        text = random.choice([b"", b"", b"\xef\xbb\xbf"]) + text[: random.choice([None, None, -1])]
        suffix = random.choice(["", "", "", *PACKERS]) if packed else ""
        job.files[f"{number}.txt{suffix}"] = PACKERS[suffix](text)


def _one_line_per_key(random: Random, lines: list[bytes], separator: bytes, fields: int) -> list[bytes]:
    kept = list({tuple(line.split(separator)[:fields]): line for line in lines}.values())
    return kept + random.choices(kept, k=10)


def _partition_by_fields(random: Random, job: Job) -> None:
    job.options += ["-partitioner", LIB + "KeyFieldBasedPartitioner"]
    ranges = ["-k1,1", "-k2,2", "-k1,2", "-k2", "-k 3,3", "-k1.2,1.3", "-k2.2,3.1", "-k1.1,1.9", "-k3,1"]
    choice = random.random()
    if choice < 0.2:
        job.properties["num.key.fields.for.partition"] = random.randint(0, 3)
    elif choice < 0.85:
        options = " ".join(random.choices(ranges, k=random.randint(1, 2)))
        job.properties["mapreduce.partition.keypartitioner.options"] = options


def separators(random: Random, job: Job) -> None:
    separator, fields = random.choice(SEPARATORS), random.randint(1, 3)
    lines = [separator.encode().join(_word(random) for _ in range(random.randint(1, 4))) for _ in range(80)]
    _add_files(random, job, _one_line_per_key(random, lines, separator.encode(), fields))
    job.properties = {
        "stream.map.output.field.separator": separator,
        "stream.num.map.output.key.fields": fields,
        "map.output.key.field.separator": random.choice([separator, separator, "a"]),
        "stream.reduce.input.field.separator": random.choice(SEPARATORS),
        "stream.reduce.output.field.separator": random.choice([separator, *SEPARATORS]),
        "stream.num.reduce.output.key.fields": random.randint(1, 3),
    }
    for side in ("map.output", "reduce.input", "reduce.output"):
        if random.random() < 0.15:
            job.properties[f"stream.{side}"] = "keyonlytext"
    job.options += ["-mapper", "cat", "-reducer", random.choice(["cat", "cat", "cat -n", "wc -l"])]
    if random.random() < 0.6:
        _partition_by_fields(random, job)


def comparator(random: Random, job: Job) -> None:
    separator = random.choice(["\t", ",", " ", ";"])
    families: list[Callable[[Random], bytes]] = [_decimal, _odd_integer, lambda r: _word(r, 1)]
    columns = random.choices(families, k=random.randint(1, 3))
    rows = {(*(column(random) for column in columns), _word(random, 2)) for _ in range(120)}
    lines = [separator.encode().join(row) for row in sorted(rows)]
    # One key lacks the later fields: two such keys would each sort before the other.
    _add_files(random, job, [*lines, columns[0](random)], count=random.randint(1, 2))

    ranges = []
    for number in random.sample(range(1, len(columns) + 1), k=random.randint(1, len(columns))):
        textual = [f"-k{number},{number}r", f"-k{number}.1,{number}.2r", f"-k{number}r,{number + 1}"]
        numeric = [f"-k{number},{number}{flags}" for flags in ("", "", "n", "n", "nr", "rn")]
        is_numeric = columns[number - 1] in (_decimal, _odd_integer)
        ranges.append(random.choice(numeric + textual[:1] if is_numeric else textual))
    free = random.choice(["", "", "-r", "-rn", "-n", "-nr"])
    last = "-k1r" if free in ("-n", "-nr") else "-k1"
    job.properties = {
        "stream.map.output.field.separator": separator,
        "stream.num.map.output.key.fields": len(columns) + 1,
        "mapreduce.map.output.key.field.separator": separator,
        "mapreduce.job.output.key.comparator.class": LIB + "KeyFieldBasedComparator",
        "mapreduce.partition.keycomparator.options": " ".join([free, *ranges, last]),
    }
    job.options += ["-mapper", "cat", *random.choice([[], ["-reducer", "cat"]])]
    if random.random() < 0.5:
        _partition_by_fields(random, job)


def input_formats(random: Random, job: Job) -> None:
    lines = [b"\t".join(_word(random) for _ in range(random.randint(0, 3))) for _ in range(24)]
    name = random.choice(["Text", "KeyValueText", "lib.NLine", "lib.CombineText"])
    _add_files(random, job, lines, count=random.randint(1, 2), packed=False)
    job.options += ["-inputformat", f"org.apache.hadoop.mapred.{name}InputFormat", "-mapper", "cat -v"]
    job.properties = {
        "stream.num.map.output.key.fields": 99,
        "stream.map.input.field.separator": random.choice(SEPARATORS),
        "key.value.separator.in.input.line": random.choice(["\t", "a", "-."]),
        "mapred.line.input.format.linespermap": random.randint(4, 9),
        "mapred.map.tasks": random.randint(1, 4),
    }
    if random.random() < 0.4:
        job.properties["stream.map.input.ignoreKey"] = random.choice(["true", "false"])
    if name == "Text" and random.random() < 0.5:
        job.properties["textinputformat.record.delimiter"] = random.choice(["a", "\t\t", "é"])
    elif name != "lib.NLine" and random.random() < 0.3:
        job.properties["mapreduce.input.linerecordreader.line.maxlength"] = 12


def maps_alone(random: Random, job: Job) -> None:
    _add_files(random, job, [_word(random) + b"\t" * random.randint(0, 2) for _ in range(40)], count=1)
    job.properties["stream.map.output.field.separator"] = random.choice(SEPARATORS)
    mapper = random.choice(["cat", r"tr a '\r'", LIB + "IdentityMapper", LIB + "InverseMapper"])
    job.options += ["-mapper", mapper, "-numReduceTasks", "0"]


def aggregate(random: Random, job: Job) -> None:
    values: dict[str, Callable[[], bytes]] = {
        "LongValueSum": lambda: b"%+d" % random.randint(-(2**62), 2**62),
        "LongValueMax": lambda: b"%d" % random.randint(-99, 99),
        "longvaluemin": lambda: b"%d" % random.randint(-99, 99),
        "DoubleValueSum": lambda: random.choice([b"0.25", b"-1.5", b"1e7", b" 3d", b"0.00048828125"]),
        "StringValueMax": lambda: _word(random),
        "StringValueMin": lambda: _word(random),
        "UniqValueCount": lambda: _word(random),
        "ValueHistogram": lambda: _word(random, 1)[:1] + random.choice([b"", b"\t3"]),
    }
    names = [_word(random) for _ in range(4)]
    kinds = random.choices(list(values), k=150)
    lines = [b"%s:%s\t%s" % (kind.encode(), random.choice(names), values[kind]()) for kind in kinds]
    _add_files(random, job, lines)
    job.options += ["-mapper", "cat", "-reducer", "aggregate"]


def combiner(random: Random, job: Job) -> None:
    lines = [b"%s\t%d" % (_word(random)[:2], random.randint(0, 9)) for _ in range(150)]
    _add_files(random, job, [line.hex().encode()[:4] + line[-2:] for line in lines])
    total = """awk 'NR > 1 && $1 "" != k { print k "\\t" n; n = 0 } { k = $1 ""; n += $2 }"""
    total += """ END { print k "\\t" n }'"""
    job.options += ["-mapper", "cat", "-combiner", total, "-reducer", total]


def java_classes(random: Random, job: Job) -> None:
    lines = [b" ".join(_word(random) for _ in range(random.randint(0, 4))) for _ in range(60)]
    mapper = random.choice(["TokenCountMapper", "RegexMapper", "IdentityMapper", "FieldSelectionMapReduce"])
    _add_files(random, job, lines, count=1)
    job.options += ["-mapper", LIB + mapper]
    if mapper == "IdentityMapper":
        if random.random() < 0.5:
            job.properties["mapred.output.key.comparator.class"] = LONG + "$DecreasingComparator"
    elif mapper == "FieldSelectionMapReduce":
        job.properties = {
            "mapred.output.key.class": TEXT,
            "mapred.data.field.separator": " ",
            "map.output.key.value.fields.spec": random.choice(["3,0-2:1-", "2,1,0,3:0", ":1,0-"]),
            "reduce.output.key.value.fields.spec": random.choice(["1:0,2-", "-2:3"]),
        }
        job.options += ["-reducer", LIB + mapper]
    else:
        job.properties = {
            "mapred.output.key.class": TEXT,
            "mapred.output.value.class": LONG,
            "mapred.mapper.regex": "([a-z0-9é]+)[^ ]?",
            "mapred.mapper.regex.group": random.randint(0, 1),
        }
        job.options += ["-combiner", LIB + "LongSumReducer", "-reducer", LIB + "LongSumReducer"]


KINDS = [
    *(separators, comparator, input_formats, aggregate, separators, comparator),
    *(java_classes, maps_alone, separators, comparator, input_formats, combiner),
]
