#!/usr/bin/env bash
# Jobs written for mrjob and madoop give what those tools give, and a large job keeps to its budget.
# Usage: real_jobs.sh BUILD_DIR
set -uo pipefail

here=$(realpath "$(dirname "$0")")
# shellcheck source-path=SCRIPTDIR
source "$here/../cluster/harness.sh" "$@"
venv=$(dirname "$quern")/streaming-venv
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export PATH=$venv/bin:$PATH LC_ALL=C

install_tools() {
  { [[ -d $venv ]] || python3 -m venv "$venv"; } &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
}

mrjob_steps() {
  local script=$here/mr_word_lengths.py run="python mr_word_lengths.py --step-num"
  cp -r "$here/../../../examples/data/books" text &&
    says 0 "lines=$(cat text/* | wc -l)" "$quern" streaming -files "$script" -numReduceTasks 3 \
      -input text -output step0 \
      -mapper "$run=0 --mapper" -combiner "$run=0 --combiner" -reducer "$run=0 --reducer" &&
    "$quern" streaming -files "$script" -input step0 -output step1 \
      -mapper "$run=1 --mapper" -reducer "$run=1 --reducer" &&
    python "$script" --no-conf --runner inline text | sort >expected &&
    test -s expected && cmp expected step1/part-00000
}

# Hadoop adds a tab to a line without one, and madoop does not.
madoop_example() {
  local job=(-input example/input -mapper example/map.py -reducer example/reduce.py)
  madoop --example && madoop "${job[@]}" -output theirs &&
    "$quern" streaming "${job[@]}" -output ours &&
    test -s ours/part-00000 && sort theirs/part-* | sed 's/$/\t/' | cmp - ours/part-00000
}

# within_budget OPTION...: 400 MB pass through 32 MB, and quern itself needs at most 32 more.
within_budget() {
  command time --format %M --output peak "$quern" streaming "$@" -input rows -output sorted \
    --overwrite --memory 32M -j 4 -mapper cat -reducer cat &&
    echo "peak: $(<peak) kB" && (($(<peak) <= 64 * 1024)) &&
    sort -m -s -k1,1 sorted/part-* | cmp - sorted_rows
}

make_rows() {
  awk 'BEGIN { srand(1); for (i = 0; i < 12e6; i++) printf "%d\t%026d\n", rand() * 1e6, i }' >rows &&
    sort -s -k1,1 rows >sorted_rows
}

require "mrjob and madoop are installed" install_tools
check "an mrjob script runs step by step" mrjob_steps
check "madoop's example runs unchanged" madoop_example
require "rows are made" make_rows
check "a large job keeps to its budget" within_budget
check "so does one with a combiner, retries and several reducers" \
  within_budget -D mapreduce.map.maxattempts=2 -combiner cat -numReduceTasks 5
finish
