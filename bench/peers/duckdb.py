"""DuckDB."""

import sys
from dataclasses import replace

from bench.model import Contender
from bench.peers import RARE_WORDS_TOLERANCE, with_quern_fraction

# COPY TO '/dev/stdout' loses rows when that is a file, so DuckDB makes the file anew under its own name.
_PROGRAM = r"""
import duckdb, os, sys
output = os.readlink('/proc/self/fd/1')
os.unlink(output)
duckdb.execute(f"COPY ({sys.argv[1]}) TO '{output}' (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '')")
"""

_ONE_COLUMN = "columns = {'line': 'VARCHAR'}, delim = chr(1), quote = '', escape = '', auto_detect = false"
_LINES = f"read_csv('{{input}}', {_ONE_COLUMN})"
_LINES_OF_FOLDER = f"read_csv('{{input}}/*', {_ONE_COLUMN})"
_WORD = r"'[\pL\pM]+'"


def _query(select: str, tolerance: float = 0) -> Contender:
    return Contender(
        "DuckDB",
        lambda source: [sys.executable, "-c", _PROGRAM, select.replace("{input}", str(source))],
        tolerance=tolerance,
    )


WORDCOUNT = _query(f"""
    SELECT word, count(*) AS n FROM (SELECT unnest(string_split(line, ' ')) AS word FROM {_LINES})
    GROUP BY word ORDER BY n DESC, word""")

# Counting rough tokens first applies the word rule once per distinct token.
WORDCOUNT_PROSE = _query(
    f"""
    WITH tokens AS (SELECT unnest(string_split(line, ' ')) AS token FROM {_LINES}),
         counted AS (SELECT token, count(*) AS repeats FROM tokens GROUP BY token)
    SELECT word, sum(repeats) AS n
    FROM (SELECT unnest(regexp_extract_all(lower(token), {_WORD})) AS word, repeats FROM counted)
    GROUP BY word ORDER BY n DESC, word""",
    RARE_WORDS_TOLERANCE,
)

BIGRAMS = _query(f"""
    SELECT first || ' ' || second AS pair, count(*) AS n
    FROM (SELECT unnest(words[:-2]) AS first, unnest(words[2:]) AS second
          FROM (SELECT string_split(line, ' ') AS words FROM {_LINES}))
    GROUP BY pair ORDER BY n DESC, pair LIMIT 10""")

INDEX = _query(f"""
    SELECT word, string_agg(document, ',' ORDER BY document)
    FROM (SELECT DISTINCT parse_filename(filename) AS document, unnest(string_split(line, ' ')) AS word
          FROM {_LINES_OF_FOLDER})
    GROUP BY word ORDER BY word""")

LINEINDEX = _query(
    f"""
    SELECT word, array_to_string(list_sort(list(number)), ',')
    FROM (SELECT number, unnest(regexp_extract_all(lower(line), {_WORD})) AS word
          FROM (SELECT row_number() OVER () AS number, line FROM {_LINES}))
    GROUP BY word ORDER BY word""",
    RARE_WORDS_TOLERANCE,
)

CHARCOUNT = _query(f"""
    SELECT letter, count(*) FROM (SELECT unnest(string_split(line, '')) AS letter FROM {_LINES})
    GROUP BY letter HAVING letter != ' ' ORDER BY letter""")

SORT = _query(f"SELECT line FROM {_LINES} ORDER BY line")

RATINGS = replace(
    _query("""
        SELECT movie, avg(rating), count(*)
        FROM read_csv('{input}', auto_detect = false, header = false,
                      columns = {'movie': 'INTEGER', 'user': 'INTEGER',
                                 'rating': 'DOUBLE', 'date': 'VARCHAR'})
        GROUP BY movie ORDER BY movie"""),
    as_quern_rows=with_quern_fraction(1),
)

CLICKRATE = replace(
    _query("""
        WITH shown AS (
                SELECT DISTINCT impressionId, coalesce(referrer, '') AS page, adId
                FROM read_ndjson('{input}/impressions/*/*', hive_partitioning = false,
                    columns = {'impressionId': 'VARCHAR', 'referrer': 'VARCHAR', 'adId': 'VARCHAR'})),
             clicked AS (
                SELECT impressionId FROM read_ndjson('{input}/clicks/*/*', hive_partitioning = false,
                                                     columns = {'impressionId': 'VARCHAR'}))
        SELECT '[' || page || ', ' || adId || ']', count_if(impressionId IN (FROM clicked)) / count(*)
        FROM shown GROUP BY page, adId ORDER BY page, adId"""),
    as_quern_rows=with_quern_fraction(1),
)
