"""ClickHouse, through chdb."""

import sys
from dataclasses import replace

from bench.machine import CORES
from bench.model import Contender
from bench.peers import with_quern_fraction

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

BIGRAMS = _query(f"""
    SELECT concat(first, ' ', second) AS pair, count() AS n
    FROM (SELECT splitByChar(' ', line) AS words FROM {_LINES})
    ARRAY JOIN arrayPopBack(words) AS first, arrayPopFront(words) AS second
    GROUP BY pair ORDER BY n DESC, pair LIMIT 10""")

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
    SELECT arrayJoin({_WORDS_OF_TEXT}) AS word, arrayStringConcat(arraySort(groupArray(number)), ',')
    FROM (SELECT toUInt32(_row_number + 1) AS number, lower(line) AS text FROM {_LINES})
    GROUP BY word ORDER BY word""")

# The input is ASCII, so a byte is a character.
CHARCOUNT = _query(f"""
    SELECT char(byte), count() FROM {_LINES} ARRAY JOIN reinterpret(line, 'Array(UInt8)') AS byte
    GROUP BY byte HAVING byte != ascii(' ') ORDER BY byte""")

SORT = _query(f"SELECT line FROM {_LINES} ORDER BY line", settings="max_block_size = 1000000")

RATINGS = replace(
    _query(
        """
        SELECT movie, avg(rating), count()
        FROM file('{input}', CSV, 'movie UInt32, user UInt32, rating Float32, date String')
        GROUP BY movie ORDER BY movie""",
        settings="input_format_parallel_parsing = 1",
    ),
    as_quern_rows=with_quern_fraction(1),
)

CLICKRATE = replace(
    _query("""
        SELECT concat('[', referrer, ', ', adId, ']'),
               avg(impressionId IN (SELECT impressionId
                                    FROM file('{input}/clicks/*/*', JSONEachRow, 'impressionId String')))
        FROM (SELECT DISTINCT * FROM file('{input}/impressions/*/*', JSONEachRow,
                                          'impressionId String, referrer String, adId String'))
        GROUP BY referrer, adId ORDER BY referrer, adId"""),
    as_quern_rows=with_quern_fraction(1),
)
