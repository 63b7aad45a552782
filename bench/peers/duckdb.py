"""DuckDB."""

import sys

from bench.model import Contender
from bench.peers import RARE_WORDS_TOLERANCE, REQUEST_PATTERN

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
        start_up=[sys.executable, "-c", "import duckdb; duckdb.execute('SELECT 1')"],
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

BIGRAMS_WITHIN_LINES = _query(f"""
    SELECT first || ' ' || second AS pair, count(*) AS n
    FROM (SELECT unnest(words[:-2]) AS first, unnest(words[2:]) AS second
          FROM (SELECT string_split(line, ' ') AS words FROM {_LINES}))
    GROUP BY pair ORDER BY n DESC, pair LIMIT 10""")

INDEX = _query(f"""
    SELECT word, string_agg(document, ',' ORDER BY document)
    FROM (SELECT DISTINCT parse_filename(filename) AS document, unnest(string_split(line, ' ')) AS word
          FROM {_LINES_OF_FOLDER})
    GROUP BY word ORDER BY word""")

LINEINDEX = _query(f"""
    SELECT word, array_to_string(list_sort(list(number)), ',')
    FROM (SELECT number, unnest(string_split(line, ' ')) AS word
          FROM (SELECT row_number() OVER () AS number, line FROM {_LINES}))
    GROUP BY word ORDER BY word""")

LINEINDEX_PROSE = _query(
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

RATINGS = _query("""
        SELECT movie, avg(rating), count(*)
        FROM read_csv('{input}', auto_detect = false, header = false,
                      columns = {'movie': 'INTEGER', 'user': 'INTEGER',
                                 'rating': 'DOUBLE', 'date': 'VARCHAR'})
        GROUP BY movie ORDER BY movie""")

CLICKRATE = _query("""
        WITH shown AS (
                SELECT DISTINCT impressionId, coalesce(referrer, '') AS page, adId
                FROM read_ndjson('{input}/impressions/*/*', hive_partitioning = false,
                    columns = {'impressionId': 'VARCHAR', 'referrer': 'VARCHAR', 'adId': 'VARCHAR'})),
             clicked AS (
                SELECT impressionId FROM read_ndjson('{input}/clicks/*/*', hive_partitioning = false,
                                                     columns = {'impressionId': 'VARCHAR'}))
        SELECT '[' || page || ', ' || adId || ']', count_if(impressionId IN (FROM clicked)) / count(*)
        FROM shown GROUP BY page, adId ORDER BY page, adId""")

STATIONS = _query("""
    SELECT station, min(degrees), avg(degrees), max(degrees)
    FROM read_csv('{input}', auto_detect = false, header = false, delim = ';',
                  columns = {'station': 'VARCHAR', 'degrees': 'DOUBLE'})
    GROUP BY station ORDER BY station""")

REVENUE = _query("""
    SELECT customer, sum(price), count(*) FROM read_csv('{input}/orders.csv')
    GROUP BY customer ORDER BY customer""")

JOIN = _query("""
    SELECT country, sum(price), count(*)
    FROM read_csv('{input}/orders.csv') JOIN read_csv('{input}/customers.csv') ON customer = id
    GROUP BY country ORDER BY country""")

SESSIONS = _query("""
    SELECT client, 1 + len(list_filter(range(1, len(times)), lambda i: times[i + 1] - times[i] > 1800))
    FROM (SELECT client, list_sort(list(epoch(time))) AS times
          FROM read_ndjson('{input}', columns = {'client': 'VARCHAR', 'time': 'TIMESTAMP'}) GROUP BY client)
    ORDER BY client""")

ACCESS_LOG = _query(f"""
    SELECT found.time[13:14]::INTEGER AS hour, found.status AS status, found.path AS path, count(*) AS n
    FROM (SELECT regexp_extract(line, '{REQUEST_PATTERN}', ['time', 'path', 'status']) AS found FROM {_LINES})
    GROUP BY 1, 2, 3 QUALIFY row_number() OVER (PARTITION BY hour, status ORDER BY n DESC, path) <= 3
    ORDER BY hour, status, n DESC, path""")

TRAFFIC = _query("SELECT url, count(*), sum(bytes) FROM read_csv('{input}') GROUP BY url ORDER BY url")

SENSORS = _query("""
    SELECT sensor, sum(value), avg(value) FROM read_csv('{input}') GROUP BY sensor ORDER BY sensor""")

CATEGORIES = _query("""
    SELECT category, sum(units)
    FROM read_csv('{input}/sales.csv') JOIN read_csv('{input}/products.csv') ON product = code
    GROUP BY category ORDER BY category""")

TICKETS = _query("""
    SELECT team, status, count(*), sum(hours) FROM read_csv('{input}')
    GROUP BY team, status ORDER BY team, status""")

CHECKOUTS = _query("""
    SELECT "user".address.country AS country, count(*), sum(cart.total)
    FROM read_ndjson('{input}', columns = {'user': 'STRUCT(address STRUCT(country VARCHAR))',
                                           'cart': 'STRUCT(total DOUBLE)'})
    GROUP BY country ORDER BY country""")
