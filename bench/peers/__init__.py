"""The other tools, each in the fastest form found that gives quern's answer on the case's input."""

# Some peers skip the costly corners of the word rule (soft hyphens, NFC, dotted I) on real prose.
RARE_WORDS_TOLERANCE = 0.001

# As in examples/access_log.cpp.
REQUEST_PATTERN = r'\[([^\]]+)\] "\S+ ([^ ?"]+)[^"]*" (\d+)'
