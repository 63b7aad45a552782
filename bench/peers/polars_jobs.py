"""The timed Polars process: `python -m bench.peers.polars_jobs FUNCTION INPUT`."""

import sys
from pathlib import Path

import polars as pl

from bench.peers import REQUEST_PATTERN

_LINE = pl.col("line")
_SPACED_WORDS = _LINE.str.split(" ")
_PROSE_WORDS = _LINE.str.to_lowercase().str.extract_all(r"[\p{L}\p{M}]+")


def wordcount(source: str) -> pl.LazyFrame:
    return _by_falling_count(pl.scan_lines(source).select(key=_SPACED_WORDS).explode("key"))


def wordcount_prose(source: str) -> pl.LazyFrame:
    return _by_falling_count(pl.scan_lines(source).select(key=_PROSE_WORDS).explode("key").drop_nulls())


def bigrams(source: str) -> pl.LazyFrame:
    words = pl.col("words")
    pairs = (
        pl.scan_lines(source)
        .select(words=_SPACED_WORDS)
        .select(first=words.list.head(words.list.len() - 1), second=words.list.slice(1))
        .explode("first", "second")
        .select(key=pl.concat_str("first", "second", separator=" "))
    )
    return _by_falling_count(pairs).head(10)


def index(source: str) -> pl.LazyFrame:
    names = pl.Enum(sorted(path.name for path in Path(source).iterdir()))
    document = pl.col("document")
    return (
        pl.scan_lines(f"{source}/*", include_file_paths="document")
        .select(document.str.slice(len(source) + 1).cast(names), word=_SPACED_WORDS)
        .explode("word")
        .unique()
        .group_by("word")
        .agg(document)
        .sort("word")
        .with_columns(_comma_joined(document.list.sort()))
    )


def lineindex_prose(source: str) -> pl.LazyFrame:
    return lineindex(source, _PROSE_WORDS)


def lineindex(source: str, words: pl.Expr = _SPACED_WORDS) -> pl.LazyFrame:
    return (
        pl.scan_lines(source, row_index_name="number", row_index_offset=1)
        .select("number", word=words)
        .explode("word")
        .drop_nulls()
        .group_by("word")
        .agg("number")
        .sort("word")
        .with_columns(_comma_joined(pl.col("number")))
    )


def charcount(source: str) -> pl.LazyFrame:
    characters = pl.scan_lines(source).select(key=_LINE.str.split("")).explode("key")
    return characters.group_by("key").len().filter(pl.col("key") != " ").sort("key")


def sort(source: str) -> pl.LazyFrame:
    return pl.scan_lines(source).sort("line")


def ratings(source: str) -> pl.LazyFrame:
    schema = pl.Schema(
        {"movie": pl.UInt32(), "user": pl.UInt32(), "rating": pl.Float64(), "date": pl.String()}
    )
    rows = pl.scan_csv(source, has_header=False, schema=schema)
    return rows.group_by("movie").agg(pl.col("rating").mean(), pl.len()).sort("movie")


def clickrate(source: str) -> pl.LazyFrame:
    def log(name: str, *fields: str) -> pl.LazyFrame:
        return pl.scan_ndjson(f"{source}/{name}/*/*", schema=dict.fromkeys(fields, pl.String)).unique(
            fields[0]
        )

    clicked = log("clicks", "impressionId").with_columns(clicked=1)
    return (
        log("impressions", "impressionId", "referrer", "adId")
        .join(clicked, on="impressionId", how="left")
        .group_by(pl.col("referrer").fill_null(""), "adId")
        .agg(rate=pl.col("clicked").count() / pl.len())
        .sort("referrer", "adId")
        .select(pl.format("[{}, {}]", "referrer", "adId"), "rate")
    )


def stations(source: str) -> pl.LazyFrame:
    schema = pl.Schema({"station": pl.String(), "degrees": pl.Float64()})
    rows = pl.scan_csv(source, has_header=False, separator=";", schema=schema, quote_char=None)
    degrees = pl.col("degrees")
    return (
        rows.group_by("station")
        .agg(min=degrees.min(), mean=degrees.mean(), max=degrees.max())
        .sort("station")
    )


def revenue(source: str) -> pl.LazyFrame:
    return (
        pl.scan_csv(f"{source}/orders.csv")
        .group_by("customer")
        .agg(pl.sum("price"), pl.len())
        .sort("customer")
    )


def join(source: str) -> pl.LazyFrame:
    customers = pl.scan_csv(f"{source}/customers.csv")
    orders = pl.scan_csv(f"{source}/orders.csv").join(customers, left_on="customer", right_on="id")
    return orders.group_by("country").agg(pl.sum("price"), pl.len()).sort("country")


def sessions(source: str) -> pl.LazyFrame:
    events = pl.scan_ndjson(source, schema={"client": pl.String, "time": pl.String})
    seconds = pl.col("time").str.to_datetime("%FT%TZ", cache=False).dt.epoch("s")
    visits = 1 + (pl.col("time").sort().diff() > 1800).sum()
    return events.with_columns(seconds).group_by("client").agg(visits).sort("client")


def access_log(source: str) -> pl.LazyFrame:
    found = pl.scan_lines(source).select(_LINE.str.extract_groups(REQUEST_PATTERN)).unnest("line")
    hits = found.group_by(hour=pl.col("1").str.slice(12, 2).cast(pl.UInt8), status="3", path="2").len()
    ranked = hits.sort("hour", "status", "len", "path", descending=[False, False, True, False])
    return ranked.group_by("hour", "status", maintain_order=True).head(3)


def traffic(source: str) -> pl.LazyFrame:
    return pl.scan_csv(source, separator="\t").group_by("url").agg(pl.len(), pl.sum("bytes")).sort("url")


def sensors(source: str) -> pl.LazyFrame:
    return pl.scan_csv(source).group_by("sensor").agg(pl.sum("value"), mean=pl.mean("value")).sort("sensor")


def categories(source: str) -> pl.LazyFrame:
    sold = pl.scan_csv(f"{source}/sales.csv").group_by("product").agg(pl.sum("units"))
    joined = sold.join(pl.scan_csv(f"{source}/products.csv"), left_on="product", right_on="code")
    return joined.group_by("category").agg(pl.sum("units")).sort("category")


def tickets(source: str) -> pl.LazyFrame:
    return (
        pl.scan_csv(source).group_by("team", "status").agg(pl.len(), pl.sum("hours")).sort("team", "status")
    )


def checkouts(source: str) -> pl.LazyFrame:
    user = pl.Struct({"address": pl.Struct({"country": pl.String})})
    rows = pl.scan_ndjson(source, schema={"user": user, "cart": pl.Struct({"total": pl.Float64})})
    country = pl.col("user").struct["address"].struct["country"]
    return (
        rows.select(country, pl.col("cart").struct["total"])
        .group_by("country")
        .agg(pl.len(), pl.sum("total"))
        .sort("country")
    )


def _by_falling_count(keys: pl.LazyFrame) -> pl.LazyFrame:
    return keys.group_by("key").len().sort("len", "key", descending=[True, False])


def _comma_joined(lists: pl.Expr) -> pl.Expr:
    return lists.cast(pl.List(pl.String)).list.join(",")


if __name__ == "__main__":
    _, function, path = sys.argv
    globals()[function](path).sink_csv(
        sys.stdout.buffer, separator="\t", include_header=False, quote_style="never", engine="streaming"
    )
