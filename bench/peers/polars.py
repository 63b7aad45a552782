"""Polars. Its queries are in `polars_jobs`, which only the timed process imports."""

import sys

from bench.model import Contender
from bench.peers import RARE_WORDS_TOLERANCE


def _job(name: str, tolerance: float = 0) -> Contender:
    return Contender(
        "Polars",
        lambda source: [sys.executable, "-m", "bench.peers.polars_jobs", name, str(source)],
        tolerance=tolerance,
        start_up=[sys.executable, "-c", "import polars"],
    )


WORDCOUNT = _job("wordcount")
WORDCOUNT_PROSE = _job("wordcount_prose", RARE_WORDS_TOLERANCE)
BIGRAMS_WITHIN_LINES = _job("bigrams")
INDEX = _job("index")
LINEINDEX = _job("lineindex")
LINEINDEX_PROSE = _job("lineindex_prose", RARE_WORDS_TOLERANCE)
CHARCOUNT = _job("charcount")
SORT = _job("sort")
RATINGS = _job("ratings")
CLICKRATE = _job("clickrate")
STATIONS = _job("stations")
REVENUE = _job("revenue")
JOIN = _job("join")
SESSIONS = _job("sessions")
ACCESS_LOG = _job("access_log")
TRAFFIC = _job("traffic")
SENSORS = _job("sensors")
CATEGORIES = _job("categories")
TICKETS = _job("tickets")
CHECKOUTS = _job("checkouts")
