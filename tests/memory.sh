#!/usr/bin/env bash
# Slow checks: on input of every awkward shape, resident memory stays within --memory plus 32 MB,
# with few descriptors, and the result is the one that ample memory gives.
# Usage: memory.sh BUILD_DIR [TIMES]    the largest inputs are TIMES the budget; by default 50
set -uo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/hadoop/cluster/harness.sh" "$1"
build=$(dirname "$quern")
budget_mb=64
size=$((budget_mb * ${2:-50}))M
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# fits COMMAND...: leaves the checksum of its output in the file `tight`.
fits() {
  (
    ulimit -n 64
    command time -f '%M %e' -o usage "$@" --memory "${budget_mb}M" -q | cksum >tight
  ) || return 1
  local kb seconds
  read -r kb seconds <usage
  echo "$((kb / 1024)) MB, $seconds s" | tee figures
  ((kb <= (budget_mb + 32) * 1024))
}

fits_alike() { fits "$@" && "$@" -q | cksum | cmp - tight; }

# within DESCRIPTION JOB...
within() {
  check "$1: ${*:2}" fits_alike "$quern" "${@:2}"
  sed 's/^/    /' figures
}

repeat_to() { while cat "$2"; do :; done 2>/dev/null | head -c "$1"; }

# Words with Zipf-like frequencies, a dozen to a line.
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
within "256 MB in 2,048 files" index files
within "256 MB in 2,048 files" merge files
for job in lineindex 'bigrams --top 0' sort 'grep ab' linecount; do
  read -r -a words <<<"$job"
  within "64 threads wanted" "${words[@]}" text -j 64
done
check "sort equals GNU sort" cmp <("$quern" sort -q files) <(LC_ALL=C sort text)

tr '\n' ' ' <text >line
for job in wordcount 'bigrams --within-lines' lineindex charcount; do
  read -r -a words <<<"$job"
  within "one line of 256 MB" "${words[@]}" line
done
fold -w 2700000 line >wide
within "lines as long as may be" sort wide -j 8
rm -r line wide files

repeat_to "$size" text >large
within "$size" wordcount large
within "$size" sort large
seq 1000000000 9999999999 | head -c "$size" >large
within "$size, all keys distinct" wordcount --words whitespace large
yes a | head -c 512M >large
within "one key, and so one row, with more values than fit" lineindex large
rm large

yes 'the same words' | head -c 1G | zstd -q >bomb.zst
within "a small file that expands to 1 GB" wordcount bomb.zst
yes 'a b' | tr '\n' ' ' | head -c 1G | gzip -1 >bomb.gz
within "a small file that expands to a line of 1 GB" wordcount bomb.gz
mkdir packed
head -c 16M text | xz -0 --lzma2=preset=0,dict=16M >packed/0.xz
for copy in 1 2 3 4 5 6 7; do cp packed/0.xz "packed/$copy.xz"; done
within "windows of 16 MB" wordcount packed -j 8

mkdir many
for folder in $(seq 100); do
  mkdir "many/folder-$folder"
  tail -n "+$((folder * 5000))" text | head -n 5000 | split -d -a 4 -l 1 - "many/folder-$folder/document-"
done
within "500,000 files" index many

"$build/tools/make_ad_logs" logs 1000000 200 1
within "a million impressions" clickrate logs/impressions logs/clicks
awk 'BEGIN { for (i = 0; i < 5000000; i++) print i "," i % 7 "," i % 5 ",2005-9-6" }' >ratings
within "five million movies" ratings ratings
check "a database" fits "$quern" wordcount text --format sqlite -o words.db
check "a streaming job" fits "$quern" streaming -input text -output out -mapper cat -reducer cat
finish
