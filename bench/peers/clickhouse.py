"""ClickHouse, through chdb."""

import sys

from bench.machine import CORES
from bench.model import Contender
from bench.peers import REQUEST_PATTERN

_PROGRAM = "import chdb, sys; chdb.query(sys.argv[1])"

# APPEND does not truncate, which would make ext4 write the file to disk on close.
_TO_STANDARD_OUTPUT = "INTO OUTFILE '/dev/stdout' APPEND FORMAT TSVRaw"

# On two cores one thread cuts lines faster than a pool can share out the work.
_PARSING = f"input_format_parallel_parsing = {CORES > 2}"

_LINES = "file('{input}', LineAsString)"

# Exact, yet only text that is not ASCII pays for Unicode. `text` is already in ASCII lower case.
_WORDS_OF_TEXT = r"""
    if(isValidASCII(text), alphaTokens(text),
       extractAll(normalizeUTF8NFC(lowerUTF8(replaceAll(text, '\xC2\xAD', ''))), '[\\pL\\pM]+'))"""


def _query(select: str, settings: str = _PARSING) -> Contender:
    statement = f"{select} {_TO_STANDARD_OUTPUT} SETTINGS {settings}"
    return Contender(
        "ClickHouse",
        lambda source: [sys.executable, "-c", _PROGRAM, statement.replace("{input}", str(source))],
        start_up=[sys.executable, "-c", _PROGRAM, "SELECT 1"],
    )


WORDCOUNT = _query(f"""
    SELECT arrayJoin(splitByChar(' ', line)) AS word, count() AS n FROM {_LINES}
    GROUP BY word ORDER BY n DESC, word""")

# Counting rough tokens first applies the word rule once per distinct token.
WORDCOUNT_PROSE = _query(f"""
    SELECT arrayJoin({_WORDS_OF_TEXT}) AS word, sum(repeats) AS n
    FROM (SELECT arrayJoin(tokens(lower(line))) AS text, count() AS repeats FROM {_LINES} GROUP BY text)
    GROUP BY word ORDER BY n DESC, word""")

# Its tokenizer has ICU's dictionary, as quern does. Giving it each distinct rough token once is faster
# than giving it the lines, and than jieba-rs.
WORDCOUNT_CHINESE = _query(f"""
    SELECT arrayJoin({_WORDS_OF_TEXT}) AS word, sum(repeats) AS n
    FROM (SELECT arrayJoin(if(isValidASCII(rough), [rough], tokens(rough, 'icu', 'zh'))) AS text,
                 sum(rough_repeats) AS repeats
          FROM (SELECT arrayJoin(tokens(lower(line))) AS rough, count() AS rough_repeats
                FROM {_LINES} GROUP BY rough)
          GROUP BY text)
    GROUP BY word ORDER BY n DESC, word""")

BIGRAMS_WITHIN_LINES = _query(f"""
    SELECT concat(first, ' ', second) AS pair, count() AS n
    FROM (SELECT splitByChar(' ', line) AS words FROM {_LINES})
    ARRAY JOIN arrayPopBack(words) AS first, arrayPopFront(words) AS second
    GROUP BY pair ORDER BY n DESC, pair LIMIT 10""")

# Each line is put after the last word of the line before.
BIGRAMS = _query(
    f"""
    SELECT concat(first, ' ', second) AS pair, count() AS n
    FROM (SELECT lagInFrame(substringIndex(line, ' ', -1)) OVER (ROWS 1 PRECEDING) AS before,
                 splitByChar(' ', concat(before, ' ', line)) AS words
          FROM {_LINES})
    ARRAY JOIN arrayPopBack(words) AS first, arrayPopFront(words) AS second
    GROUP BY pair ORDER BY n DESC, pair LIMIT 10"""
)

# Reads each file whole to drop repeats early, and gathers document numbers rather than names.
INDEX = _query("""
    WITH (SELECT arraySort(groupArray(_file)) FROM file('{input}/*', One)) AS names
    SELECT word, arrayStringConcat(arrayMap(i -> names[i], arraySort(groupArray(document))), ',')
    FROM (SELECT toUInt16(indexOfAssumeSorted(names, _file)) AS document,
                 arrayDistinct(tokens(raw_blob)) AS words
          FROM file('{input}/*', RawBLOB))
    ARRAY JOIN words AS word
    GROUP BY word ORDER BY word""")

LINEINDEX = _query(f"""
    SELECT arrayJoin(splitByChar(' ', line)) AS word, arrayStringConcat(arraySort(groupArray(number)), ',')
    FROM (SELECT toUInt32(_row_number + 1) AS number, line FROM {_LINES})
    GROUP BY word ORDER BY word""")

LINEINDEX_PROSE = _query(f"""
    SELECT arrayJoin({_WORDS_OF_TEXT}) AS word, arrayStringConcat(arraySort(groupArray(number)), ',')
    FROM (SELECT toUInt32(_row_number + 1) AS number, lower(line) AS text FROM {_LINES})
    GROUP BY word ORDER BY word""")

# The input is ASCII, so a byte is a character.
CHARCOUNT = _query(f"""
    SELECT char(byte), count() FROM {_LINES} ARRAY JOIN reinterpret(line, 'Array(UInt8)') AS byte
    GROUP BY byte HAVING byte != ascii(' ') ORDER BY byte""")

SORT = _query(f"SELECT line FROM {_LINES} ORDER BY line", settings="max_block_size = 1000000")

RATINGS = _query(
    """
        SELECT movie, avg(rating), count()
        FROM file('{input}', CSV, 'movie UInt32, user UInt32, rating Float32, date String')
        GROUP BY movie ORDER BY movie""",
    settings="input_format_parallel_parsing = 1",
)

CLICKRATE = _query("""
        SELECT concat('[', referrer, ', ', adId, ']'),
               avg(impressionId IN (SELECT impressionId
                                    FROM file('{input}/clicks/*/*', JSONEachRow, 'impressionId String')))
        FROM (SELECT DISTINCT * FROM file('{input}/impressions/*/*', JSONEachRow,
                                          'impressionId String, referrer String, adId String'))
        GROUP BY referrer, adId ORDER BY referrer, adId""")

_IN_PARALLEL = "input_format_parallel_parsing = 1"
_ORDERS = "file('{input}/orders.csv', CSVWithNames, 'customer UInt32, price Float64')"

STATIONS = _query(
    """
    SELECT station, min(degrees), avg(degrees), max(degrees)
    FROM file('{input}', CSV, 'station String, degrees Float64') GROUP BY station ORDER BY station""",
    f"{_IN_PARALLEL}, format_csv_delimiter = ';'",
)

REVENUE = _query(
    f"SELECT customer, sum(price), count() FROM {_ORDERS} GROUP BY customer ORDER BY customer", _IN_PARALLEL
)

JOIN = _query(
    f"""
    SELECT country, sum(price), count() FROM {_ORDERS} AS orders
    JOIN file('{{input}}/customers.csv', CSVWithNames, 'id UInt32, country LowCardinality(String)')
    AS customers ON customer = id GROUP BY country ORDER BY country""",
    _IN_PARALLEL,
)

SESSIONS = _query(
    """
    SELECT client, 1 + arrayCount(gap -> gap > 1800, arrayDifference(arraySort(groupArray(toUInt32(time)))))
    FROM file('{input}', JSONEachRow, 'client String, time DateTime') GROUP BY client ORDER BY client""",
    _IN_PARALLEL,
)

ACCESS_LOG = _query(f"""
    SELECT toUInt8(substring(found[1], 13, 2)) AS hour, found[3] AS status, found[2] AS path, count() AS n
    FROM (SELECT extractGroups(line, $${REQUEST_PATTERN}$$) AS found FROM {_LINES})
    GROUP BY hour, status, path ORDER BY hour, status, n DESC, path LIMIT 3 BY hour, status""")

TRAFFIC = _query(
    """
    SELECT url, count(), sum(bytes) FROM file('{input}', TSVWithNames, 'url String, bytes UInt32')
    GROUP BY url ORDER BY url""",
    _IN_PARALLEL,
)

SENSORS = _query(
    """
    SELECT sensor, sum(value), avg(value) FROM file('{input}', CSVWithNames, 'sensor UInt32, value Float64')
    GROUP BY sensor ORDER BY sensor""",
    _IN_PARALLEL,
)

CATEGORIES = _query(
    """
    SELECT category, sum(sold)
    FROM (SELECT product, sum(units) AS sold
          FROM file('{input}/sales.csv', CSVWithNames, 'product String, units UInt32') GROUP BY product)
    AS sales
    JOIN file('{input}/products.csv', CSVWithNames, 'code String, category String') AS products
    ON product = code GROUP BY category ORDER BY category""",
    _IN_PARALLEL,
)

TICKETS = _query(
    """
    SELECT team, status, count(), sum(hours)
    FROM file('{input}', CSVWithNames, 'team String, status String, hours Float64')
    GROUP BY team, status ORDER BY team, status""",
    _IN_PARALLEL,
)

CHECKOUTS = _query(
    """
    SELECT user.address.country AS country, count(), sum(cart.total)
    FROM file('{input}', JSONEachRow, 'user Tuple(address Tuple(country String)), cart Tuple(total Float64)')
    GROUP BY country ORDER BY country""",
    _IN_PARALLEL,
)
