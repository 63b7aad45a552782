# shellcheck shell=bash
# What the cluster's test scripts share. Source it with the build folder as the first argument.

quern=$(realpath "${1:?usage: $0 BUILD_DIR}/quern")
work=$(mktemp -d)
passed=0
failed=0

# check WHAT COMMAND...: passes if the command succeeds. Its output is shown only if it does not.
check() {
  local what=$1 began=$SECONDS
  shift
  if "$@" >"$work/output" 2>&1; then
    passed=$((passed + 1))
    echo "ok      $what ($((SECONDS - began)) s)"
  else
    failed=$((failed + 1))
    echo "FAILED  $what"
    tail -n 40 "$work/output" | sed 's/^/        /'
    return 1
  fi
}

# For a check without which the rest mean nothing.
require() { check "$@" || finish || exit; }

finish() {
  echo "$passed passed, $failed failed"
  ((failed == 0))
}

# says STATUS PATTERN COMMAND...: the command exits with that status and prints a match.
says() {
  local wanted=$1 pattern=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  printf '%s\n(exit status %s)\n' "$output" "$status"
  [[ $status == "$wanted" && $output =~ $pattern ]]
}

# eventually COMMAND...: the command succeeds within two minutes.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.2
  done
}

# Four files for four maps in $work/words, and what counting them gives in $work/counts.
make_words() {
  mkdir "$work/words"
  for step in 1 2 3 5; do seq 1 "$step" 20000 >"$work/words/$step"; done
  cat "$work"/words/* | LC_ALL=C sort | uniq -c | awk '{ print $2 "\t" $1 }' >"$work/counts"
}

# word_count OUTPUT: runs Hadoop's example on /words and compares the result.
word_count() {
  timeout 400 "$quern" hadoop jar "$QUERN_CLUSTER_DIR"/lib/hadoop-mapreduce-examples-*.jar \
    wordcount -D mapreduce.job.reduces=2 /words "$1" &&
    "$quern" hadoop fs -cat "$1/part-*" | LC_ALL=C sort | cmp - "$work/counts"
}

# pid_of DAEMON
pid_of() { "$quern" cluster status | awk -v name="$1" '$1 == name { print $2 }'; }

# The pids of the living processes in the network of that name, such as net:[4026531840].
processes_in() {
  find /proc/[0-9]*/ns/net -lname "${1//[/\\[}" 2>/dev/null | cut -d/ -f3
}

network_of() { readlink "/proc/$1/ns/net"; }

is_deserted() { [[ $1 == net:* && -z $(processes_in "$1") ]]; }
