#!/usr/bin/env bash
# The cookbook's programs, which use most operations, give the right answers on Hadoop.
# Usage: operations.sh BUILD_DIR
set -uo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../cluster/harness.sh" "$@"
build=$(dirname "$quern")
answers=$(realpath "$(dirname "$0")/../../examples/answers.py")
export QUERN_CLUSTER_DIR=$work/cluster
trap '"$quern" cluster stop 2>/dev/null; rm -rf "$work"' EXIT
cd "$work" || exit

fetched_results() {
  "$build/tests/several_results" --format sqlite -o local.db &&
    "$build/tests/several_results" --format sqlite -o hadoop.db --on hadoop --reducers 2 &&
    sqlite3 local.db .dump >local.sql && sqlite3 hadoop.db .dump | cmp - local.sql
}

require "the cluster starts" "$quern" cluster start
check "the examples give the independent answers" python3 -B "$answers" "$build" --on-hadoop
check "named results are fetched into one database" fetched_results
finish
