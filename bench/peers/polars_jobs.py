"""The timed Polars process: `python -m bench.peers.polars_jobs FUNCTION INPUT`."""

import sys
from pathlib import Path

import polars as pl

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


def lineindex(source: str) -> pl.LazyFrame:
    return (
        pl.scan_lines(source, row_index_name="number", row_index_offset=1)
        .select("number", word=_PROSE_WORDS)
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


def _by_falling_count(keys: pl.LazyFrame) -> pl.LazyFrame:
    return keys.group_by("key").len().sort("len", "key", descending=[True, False])


def _comma_joined(lists: pl.Expr) -> pl.Expr:
    return lists.cast(pl.List(pl.String)).list.join(",")


if __name__ == "__main__":
    _, function, path = sys.argv
    globals()[function](path).sink_csv(
        sys.stdout.buffer, separator="\t", include_header=False, quote_style="never", engine="streaming"
    )
