"""Jobs as a user writes them from the manual."""

from functools import partial
from types import ModuleType

from bench import tables
from bench.inputs import Input
from bench.model import Case, Contender, Program, Rows
from bench.peers import clickhouse, duckdb, polars


def _by_number(rows: Rows) -> Rows:
    return sorted(rows, key=lambda row: int(row.partition(b"\t")[0]))


def _example(name: str, *parts: str) -> Program:
    return Program(name, f"examples/{name}", ["-q"], parts=parts or [""])


def _job(name: str, *parts: str) -> Program:
    return Program(name, f"bench/jobs/{name}", ["-q"], parts=parts or [""])


def _peers(job: str, fastest: ModuleType = clickhouse) -> list[Contender]:
    engines = sorted((clickhouse, polars, duckdb), key=lambda engine: engine is not fastest)
    return [getattr(engine, job) for engine in engines]


_SHOP = Input("shop", tables.write_shop)
_STATIONS = [_example("stations"), Program("by combine", "bench/jobs/stations_by_combine", ["-q"])]
_REVENUE = [
    _example("revenue", "orders.csv"),
    Program("by combine", "bench/jobs/revenue_by_combine", ["-q"], _by_number, parts=["orders.csv"]),
]


def _stations(name: str, count: int) -> Case:
    source = Input(f"stations-{count}.txt", partial(tables.write_stations, stations=count))
    return Case(name, source, _STATIONS, _peers("STATIONS", polars), 4)


CASES = [
    _stations("stations", 413),
    _stations("stations-10000", 10_000),
    Case("revenue", _SHOP, _REVENUE, _peers("REVENUE"), 3),
    Case("join", _SHOP, [_example("join", "customers.csv", "orders.csv")], _peers("JOIN", polars), 3),
    Case(
        "sessions", Input("events.jsonl", tables.write_events), [_example("sessions")], _peers("SESSIONS"), 3
    ),
    Case(
        "access-log",
        Input("access.log", tables.write_access_log),
        [_example("access_log")],
        _peers("ACCESS_LOG", polars),
        3,
    ),
    Case("long-keys", Input("requests.tsv", tables.write_requests), [_job("traffic")], _peers("TRAFFIC"), 2),
    Case(
        "float-sums",
        Input("readings.csv", tables.write_readings),
        [_job("sensors")],
        _peers("SENSORS", polars),
        2,
    ),
    Case(
        "skewed-join",
        Input("sales", tables.write_sales),
        [_job("categories", "products.csv", "sales.csv")],
        _peers("CATEGORIES", polars),
        2,
    ),
    Case(
        "quoted-rows",
        Input("tickets.csv", tables.write_tickets),
        [_job("tickets")],
        _peers("TICKETS", polars),
        2,
    ),
    Case(
        "nested-json",
        Input("checkouts.jsonl", tables.write_checkouts),
        [_job("checkouts")],
        _peers("CHECKOUTS", duckdb),
        2,
    ),
]
