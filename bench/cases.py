"""The built-in jobs on gigabytes: a job, its input, its peers and its target."""

from bench.generators import RARE_WORD
from bench.inputs import AD_LOGS, RATINGS, RECORDS, ZIPF, ZIPF_FILES
from bench.model import Case, Program, Rows, quern
from bench.peers import clickhouse, commands, duckdb, polars


def _by_falling_count(rows: Rows) -> Rows:
    # The sort is stable, so rows that were not in word order still fail the comparison.
    return sorted(rows, key=lambda row: -int(row.rpartition(b"\t")[2]))


_ENGINES = (clickhouse, duckdb, polars)
_GREP = quern("grep", RARE_WORD)

WORD_COUNTS = [quern("wordcount"), Program("example", "examples/word_count", ["-q"], _by_falling_count)]
CLICKRATE = Program("quern", "quern", ["clickrate", "-q"], parts=["impressions", "clicks"])

CASES = [
    Case("wordcount", ZIPF, WORD_COUNTS, [engine.WORDCOUNT for engine in _ENGINES], target=3.5),
    Case("bigrams", ZIPF, [quern("bigrams")], [clickhouse.BIGRAMS], target=3),
    Case(
        "bigrams-within-lines",
        ZIPF,
        [quern("bigrams", "--within-lines")],
        [engine.BIGRAMS_WITHIN_LINES for engine in _ENGINES],
        target=3,
    ),
    Case("sort", RECORDS, [quern("sort")], [*(engine.SORT for engine in _ENGINES), commands.SORT], target=5),
    Case("index", ZIPF_FILES, [quern("index")], [engine.INDEX for engine in _ENGINES], target=4),
    Case("lineindex", ZIPF, [quern("lineindex")], [engine.LINEINDEX for engine in _ENGINES], target=4),
    Case(
        "ratings", RATINGS, [quern("ratings")], [polars.RATINGS, clickhouse.RATINGS, duckdb.RATINGS], target=4
    ),
    Case("clickrate", AD_LOGS, [CLICKRATE], [engine.CLICKRATE for engine in _ENGINES], target=3),
]

# These take about the time to read their input.
SCANS = [
    Case("charcount", ZIPF, [quern("charcount")], [engine.CHARCOUNT for engine in _ENGINES], target=None),
    Case("linecount", ZIPF, [quern("linecount")], [commands.WC], target=1),
    Case("grep", ZIPF, [_GREP], commands.ripgrep(RARE_WORD), target=1),
    Case("grep-files", ZIPF_FILES, [_GREP], commands.ripgrep(RARE_WORD)[::-1], target=1),
]
