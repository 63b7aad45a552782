"""Polars. Its queries are in `polars_jobs`, which only the timed process imports."""

import sys
from dataclasses import replace

from bench.model import Contender
from bench.peers import RARE_WORDS_TOLERANCE, with_quern_fraction


def _job(name: str, tolerance: float = 0) -> Contender:
    return Contender(
        "Polars",
        lambda source: [sys.executable, "-m", "bench.peers.polars_jobs", name, str(source)],
        tolerance=tolerance,
    )


WORDCOUNT = _job("wordcount")
WORDCOUNT_PROSE = _job("wordcount_prose", RARE_WORDS_TOLERANCE)
BIGRAMS = _job("bigrams")
INDEX = _job("index")
LINEINDEX = _job("lineindex", RARE_WORDS_TOLERANCE)
CHARCOUNT = _job("charcount")
SORT = _job("sort")
RATINGS = replace(_job("ratings"), as_quern_rows=with_quern_fraction(1))
CLICKRATE = replace(_job("clickrate"), as_quern_rows=with_quern_fraction(1))
