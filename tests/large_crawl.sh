#!/usr/bin/env bash
# A slow check: on a generated crawl of a million hosts, `degrees` equals a plain breadth-first search.
set -euo pipefail
quern=$(realpath "$1/quern")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Links lead to hosts with nearby numbers, so the search takes about a hundred rounds. One host in
# fifty has no page.
awk -v hosts=1000000 'BEGIN {
  srand(1)
  for (host = 0; host < hosts; host++) {
    if (host % 50 == 49) continue
    page = ""
    for (n = host ? int(rand() * 8) : 8; n > 0; n--) {
      target = (host + hosts + int(rand() * 12000) - 6000) % hosts
      page = page "<a href=\"https://h" target ".example.org/\">link</a>"
      print host, target >"edges"
    }
    printf "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://h%d.example.org/\r\n", host
    printf "Content-Type: text/html\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", length(page), page
  }
}' >crawl.warc

awk '{ links[$1] = links[$1] " " $2 }
  END {
    hops[queue[last = 0] = 0] = 0
    for (first = 0; first <= last; first++) {
      host = queue[first]
      for (n = split(links[host], targets); n > 0; n--) {
        if (targets[n] in hops) continue
        hops[queue[++last] = targets[n]] = hops[host] + 1
        print hops[host] + 1 "\th" targets[n] ".example.org"
      }
    }
  }' edges | LC_ALL=C sort -k 1,1n -k 2 >expected
(($(wc -l <expected) > 900000))

"$quern" degrees --from h0.example.org crawl.warc | cmp - expected
"$quern" degrees --from h0.example.org crawl.warc --memory 32M | cmp - expected
echo "2 passed, 0 failed"
