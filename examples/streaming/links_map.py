#!/usr/bin/env python3
"""Links, the mapper: each input file is the page of the host that it is named after.

Prints that host and each other host that the page links to. `htmltohosts` must be on the PATH, or
shipped with -files.
"""

import os
import subprocess
import sys

host = os.environ["mapreduce_map_input_file"].rpartition("/")[2].removesuffix(".html")  # noqa: SIM112
program = "./htmltohosts" if os.access("htmltohosts", os.X_OK) else "htmltohosts"
linked = subprocess.run([program], stdout=subprocess.PIPE, text=True, check=True).stdout.split()

for target in set(linked) - {host}:
    print(f"{host}\t{target}")
print("reporter:counter:links,pages,1", file=sys.stderr)
