#!/usr/bin/env bash
# Slow checks: on 256 MB of text, every job gives the same bytes with --memory 64M as without.
set -euo pipefail
quern=$(realpath "$1/quern")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Words with Zipf-like frequencies, a dozen to a line, in 2,048 files.
awk 'BEGIN {
  srand(1)
  for (rank = 1; rank <= 1000000; rank++)
    for (n = rank + 700; n > 0; n = int(n / 26)) word[rank] = word[rank] sprintf("%c", 97 + n % 26)
  for (i = 1; bytes < 256000000; i++) {
    w = word[int(exp(rand() * log(1000000)))]
    printf "%s%s", w, i % 12 ? " " : "\n"
    bytes += length(w) + 1
  }
}' >text
mkdir files
split -d -a 4 -n l/2048 text files/

passed=0 failed=0
expect_same() {
  if [[ $2 == "$3" ]]; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAILED: $1"
  fi
}

for job in "index files" "lineindex text" "wordcount text" "bigrams --top 0 text" "sort text" \
  "merge files" "grep ab text"; do
  read -r -a words <<<"$job"
  ample=$("$quern" "${words[@]}" | cksum)
  tight=$("$quern" "${words[@]}" --memory 64M | cksum)
  expect_same "$job with --memory 64M" "$tight" "$ample"
done
expect_same "sort against GNU sort" "$("$quern" sort files | cksum)" "$(LC_ALL=C sort text | cksum)"

echo "$passed passed, $failed failed"
((failed == 0))
