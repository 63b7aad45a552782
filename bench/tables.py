"""Seeded rows, logs and JSON Lines: the same bytes on every machine."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

from bench.generators import vocabulary

_ROWS_PER_BLOCK = 1_000_000
_FIRST_SECOND = 1_798_761_600  # 2027-01-01
_DAY = 86_400
_CUSTOMERS = 2_000_000
_PRODUCTS = 1_000_000

type _Numbers = NDArray[np.int64]
type _Column = pl.Series | _Numbers | NDArray[np.float64]


def write_stations(target: Path, *, stations: int) -> None:
    """Follow the One Billion Row Challenge: names of 3 to 30 bytes, each with a climate of its own."""
    random = np.random.default_rng(20)
    words = _words(random)
    names = [
        " ".join(words[1000 + 50 * i + part].title() for part in range(random.choice([1, 1, 1, 1, 2, 3])))
        for i in range(stations)
    ]
    spelled = pl.Series([name.replace("u", "ü") for name in names])
    climates = random.normal(18, 8, stations)

    def block(rows: _Numbers) -> Sequence[_Column]:
        station = random.integers(stations, size=len(rows))
        return spelled[station], np.round(random.normal(climates[station], 10), 1) + 0.0

    _write(target, 100_000_000, "{};{}", block)


def write_shop(target: Path) -> None:
    random = np.random.default_rng(21)
    words = _words(random)
    ids = random.permutation(_CUSTOMERS) + 1
    countries = words[2000:2200].str.to_titlecase()

    def customers(rows: _Numbers) -> Sequence[_Column]:
        return ids[rows], _any(random, words, rows), countries[_zipf(random, len(countries), rows)]

    def orders(rows: _Numbers) -> Sequence[_Column]:
        customer, product = (random.integers(1, most + 1, size=len(rows)) for most in (_CUSTOMERS, 50_000))
        return rows + 1, customer, product, _prices(random, rows), _times(random, rows, 365, "%F")

    target.mkdir()
    _write(target / "customers.csv", _CUSTOMERS, "{},{},{}", customers, header="id,name,country")
    header = "order,customer,product,price,date"
    _write(target / "orders.csv", 30_000_000, "{},{},{},{},{}", orders, header=header)


def write_events(target: Path) -> None:
    """In no order of time, as logs from several servers are."""
    random = np.random.default_rng(22)
    clients = pl.Series([f"{number:012x}" for number in random.integers(2**48, size=500_000).tolist()])
    paths = _paths(random, 20_000)

    def block(rows: _Numbers) -> Sequence[_Column]:
        path = paths[_zipf(random, len(paths), rows)]
        milliseconds = random.integers(2000, size=len(rows))
        return _any(random, clients, rows), _times(random, rows, 2, "%FT%TZ"), path, milliseconds

    _write(target, 15_000_000, '{{"client":"{}","time":"{}","path":"{}","ms":{}}}', block)


def write_access_log(target: Path) -> None:
    """The Combined Log Format, for one week."""
    random = np.random.default_rng(23)
    paths, count = _paths(random, 50_000), 9_500_000
    queries = pl.Series(["", "", "", "?page=2", "?utm_source=feed&utm_medium=rss"])
    methods = pl.Series(["GET"] * 8 + ["POST", "HEAD"])
    statuses = pl.Series([200] * 14 + [301, 302, 304, 304, 404, 500])
    agents = pl.Series(
        [
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0",
            "Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0",
            "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1",
            "curl/8.14.1",
        ]
    )

    def block(rows: _Numbers) -> Sequence[_Column]:
        return (
            *random.integers(256, size=(3, len(rows))),
            _spelled(rows * 7 * _DAY // count, "%d/%b/%Y:%T +0000"),
            _any(random, methods, rows),
            paths[_zipf(random, len(paths), rows)] + _any(random, queries, rows),
            _any(random, statuses, rows),
            random.integers(100_000, size=len(rows)),
            _any(random, paths, rows),
            _any(random, agents, rows),
        )

    _write(target, count, '10.{}.{}.{} - - [{}] "{} {} HTTP/1.1" {} {} "https://example.org{}" "{}"', block)


def write_sort_records(target: Path, *, count: int) -> None:
    """As the Sort Benchmark has them: 100 bytes, of which the first ten are a random key."""
    random = np.random.default_rng(24)

    def printable(rows: _Numbers, size: int) -> pl.Series:
        codes = random.integers(ord("!"), ord("~") + 1, size=(len(rows), size), dtype=np.uint8)
        return pl.Series(codes.view(f"S{size}").ravel()).cast(pl.String)

    def block(rows: _Numbers) -> Sequence[_Column]:
        return printable(rows, 10), pl.Series(rows).cast(pl.String).str.zfill(32), printable(rows, 53)

    _write(target, count, "{}  {}  {}", block)


def write_ratings(target: Path, *, count: int) -> None:
    """`movie,user,rating,date` in random order, with a few movies far more rated than most."""
    random = np.random.default_rng(5)
    ids = random.permutation(17_770) + 1

    def block(rows: _Numbers) -> Sequence[_Column]:
        return (
            ids[(random.random(len(rows)) ** 3 * len(ids)).astype(int)],
            random.integers(1, 2_649_430, size=len(rows)),
            random.choice(5, size=len(rows), p=[0.05, 0.10, 0.29, 0.33, 0.23]) + 1,
            _times(random, rows, 2000, "%F"),
        )

    _write(target, count, "{},{},{},{}", block)


def write_requests(target: Path) -> None:
    random = np.random.default_rng(25)
    count = 1_000_000
    tracking = pl.Series([f"?campaign={number:016x}" for number in random.integers(2**63, size=count)])
    urls = "https://shop.example.org/catalogue" + _paths(random, count) + _paths(random, count) + tracking

    def block(rows: _Numbers) -> Sequence[_Column]:
        return urls[_zipf(random, count, rows)], random.integers(500_000, size=len(rows))

    _write(target, 12_000_000, "{}\t{}", block, header="url\tbytes")


def write_readings(target: Path) -> None:
    """With every digit, as programs print a double."""
    random = np.random.default_rng(26)

    def block(rows: _Numbers) -> Sequence[_Column]:
        return random.integers(5000, size=len(rows)), random.lognormal(size=len(rows)) - 1

    _write(target, 50_000_000, "{},{}", block, header="sensor,value")


def write_sales(target: Path) -> None:
    random = np.random.default_rng(27)
    codes = "SKU-" + pl.Series(random.permutation(_PRODUCTS)).cast(pl.String).str.zfill(7)
    categories = _words(random)[3000:3500]

    def products(rows: _Numbers) -> Sequence[_Column]:
        return codes[rows], _any(random, categories, rows)

    def sales(rows: _Numbers) -> Sequence[_Column]:
        return rows + 1, codes[_zipf(random, _PRODUCTS, rows)], random.integers(1, 20, size=len(rows))

    target.mkdir()
    _write(target / "products.csv", _PRODUCTS, "{},{}", products, header="code,category")
    _write(target / "sales.csv", 50_000_000, "{},{},{}", sales, header="sale,product,units")


def write_tickets(target: Path) -> None:
    """Twenty columns. Text is quoted, and holds commas; one row in eight has a doubled quote too."""
    random = np.random.default_rng(28)
    words = _words(random)
    remarks = pl.Series(["was seen"] * 7 + ['says ""urgent""'])
    statuses = pl.Series(["new", "open", "waiting", "solved", "closed"])

    def block(rows: _Numbers) -> Sequence[_Column]:
        def text() -> pl.Series:
            return _any(random, words, rows) + ", " + _any(random, words, rows)

        return (
            rows + 1,
            *(text() for _ in range(5)),
            _any(random, words[4000:4300], rows),
            text() + " " + _any(random, remarks, rows),
            *random.integers(100_000, size=(6, len(rows))),
            _any(random, statuses, rows),
            *(text() for _ in range(3)),
            _prices(random, rows),
            _times(random, rows, 365, "%F %T"),
        )

    header = "id,t1,t2,t3,t4,t5,team,subject,n1,n2,n3,n4,n5,n6,status,t6,t7,t8,hours,opened"
    layout = ",".join(["{}", *['"{}"'] * 7, *["{}"] * 6, *['"{}"'] * 4, "{}", '"{}"'])
    _write(target, 4_000_000, layout, block, header=header)


def write_checkouts(target: Path) -> None:
    random = np.random.default_rng(29)
    words = _words(random)

    def block(rows: _Numbers) -> Sequence[_Column]:
        numbers = random.integers(1_000_000, size=(3, len(rows)))
        return (
            rows + 1,
            numbers[0],
            _any(random, words, rows),
            words[2000 + _zipf(random, 200, rows)],
            numbers[1],
            _prices(random, rows),
            numbers[2],
            _prices(random, rows),
            _prices(random, rows),
            _times(random, rows, 30, "%FT%TZ"),
        )

    layout = (
        '{{"id":{},"user":{{"id":{},"member":true,"address":{{"city":"{}","country":"{}"}}}},'
        '"cart":{{"items":[{{"sku":{},"price":{}}},{{"sku":{},"price":{}}}],"total":{}}},"time":"{}"}}'
    )
    _write(target, 6_000_000, layout, block)


def _write(
    target: Path, count: int, layout: str, block: Callable[[_Numbers], Sequence[_Column]], header: str = ""
) -> None:
    """Write `count` lines. `block` gives the columns for some row numbers, and they fill `layout`."""
    with target.open("wb", buffering=0) as file:
        if header:
            file.write(f"{header}\n".encode())
        for start in range(0, count, _ROWS_PER_BLOCK):
            columns = block(np.arange(start, min(start + _ROWS_PER_BLOCK, count)))
            frame = pl.DataFrame({f"c{i}": column for i, column in enumerate(columns)})
            lines = frame.select(pl.format(layout, *frame.columns))
            lines.write_csv(file, include_header=False, quote_style="never")


def _words(random: Generator) -> pl.Series:
    return pl.Series(vocabulary(random)).cast(pl.String)


def _any(random: Generator, choices: pl.Series, rows: _Numbers) -> pl.Series:
    return choices[random.integers(len(choices), size=len(rows))]


def _zipf(random: Generator, choices: int, rows: _Numbers) -> _Numbers:
    """Number n comes about as often as 1 / (n + 1)."""
    return ((choices + 1) ** random.random(len(rows))).astype(np.int64) - 1


def _paths(random: Generator, count: int) -> pl.Series:
    words, rows = _words(random), np.arange(count)
    return "/" + _any(random, words[100:400], rows) + "/" + _any(random, words, rows) + ".html"


def _prices(random: Generator, rows: _Numbers) -> pl.Series:
    cents = pl.Series(np.rint(random.lognormal(8, 1.2, len(rows))).astype(np.int64))
    return (cents // 100).cast(pl.String) + "." + (cents % 100).cast(pl.String).str.zfill(2)


def _times(random: Generator, rows: _Numbers, days: int, form: str) -> pl.Series:
    return _spelled(random.integers(days * _DAY, size=len(rows)), form)


def _spelled(seconds: _Numbers, form: str) -> pl.Series:
    return pl.Series((_FIRST_SECOND + seconds) * 1000).cast(pl.Datetime("ms")).dt.strftime(form)
