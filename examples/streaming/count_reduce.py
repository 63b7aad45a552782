#!/usr/bin/env python3
"""Word count, the reducer and the combiner: adds up the counts of each word, which come together."""

import sys
from itertools import groupby
from operator import itemgetter

pairs = (line.split("\t") for line in sys.stdin)
for word, group in groupby(pairs, key=itemgetter(0)):
    sys.stdout.write(f"{word}\t{sum(int(count) for _, count in group)}\n")
