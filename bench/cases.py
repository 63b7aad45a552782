"""The benchmarks that were tuned for: a job, its input, its peers and its target."""

from bench import crawls, streaming
from bench.generators import RARE_WORD
from bench.inputs import AD_LOGS, HELD_OUT_PROSE, LINES, PROSE, RATINGS, ROWS, ZIPF, ZIPF_FILES
from bench.model import Case, Program, Rows, quern
from bench.peers import clickhouse, commands, duckdb, polars


def _by_falling_count(rows: Rows) -> Rows:
    # The sort is stable, so rows that were not in word order still fail the comparison.
    return sorted(rows, key=lambda row: -int(row.rpartition(b"\t")[2]))


_ENGINES = (clickhouse, duckdb, polars)
_WORD_COUNTS = [quern("wordcount"), Program("example", "examples/word_count", ["-q"], _by_falling_count)]
_PROSE_PEERS = [engine.WORDCOUNT_PROSE for engine in _ENGINES]
_BIGRAMS = quern("bigrams", "--within-lines")
_GREP = quern("grep", RARE_WORD)

CLICKRATE = Program("quern", "quern", ["clickrate", "-q"], parts=["impressions", "clicks"])

CASES = [
    Case("wordcount", ZIPF, _WORD_COUNTS, [engine.WORDCOUNT for engine in _ENGINES], target=3),
    Case("wordcount-prose", PROSE, _WORD_COUNTS, _PROSE_PEERS, target=6),
    Case("wordcount-held-out", HELD_OUT_PROSE, [quern("wordcount")], _PROSE_PEERS, target=None),
    Case("bigrams", ZIPF, [_BIGRAMS], [engine.BIGRAMS for engine in _ENGINES], target=3),
    Case("index", ZIPF_FILES, [quern("index")], [engine.INDEX for engine in _ENGINES], target=4),
    Case("lineindex", PROSE, [quern("lineindex")], [engine.LINEINDEX for engine in _ENGINES], target=4),
    Case("charcount", ZIPF, [quern("charcount")], [engine.CHARCOUNT for engine in _ENGINES], target=50),
    Case("linecount", LINES, [quern("linecount")], [commands.WC], target=2),
    Case("grep", ZIPF, [_GREP], commands.ripgrep(RARE_WORD), target=1.5),
    Case("grep-files", ZIPF_FILES, [_GREP], commands.ripgrep(RARE_WORD), target=1),
    Case("sort", ROWS, [quern("sort")], [commands.SORT, *(engine.SORT for engine in _ENGINES)], target=4),
    Case("ratings", RATINGS, [quern("ratings")], [engine.RATINGS for engine in _ENGINES], target=4),
    Case("clickrate", AD_LOGS, [CLICKRATE], [engine.CLICKRATE for engine in _ENGINES], target=2.5),
    *crawls.CASES,
    *streaming.CASES,
]
