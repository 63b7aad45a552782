#!/usr/bin/env python3
"""Links, the reducer: prints each host with the hosts that it links to."""

import sys
from itertools import groupby
from operator import itemgetter

links = (line.split() for line in sys.stdin)
for host, group in groupby(links, key=itemgetter(0)):
    print(host, ",".join(sorted({target for _, target in group})), sep="\t")
