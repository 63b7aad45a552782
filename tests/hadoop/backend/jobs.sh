#!/usr/bin/env bash
# Every job gives the local bytes on HDFS and YARN, and fails and cleans up as it should.
# Usage: jobs.sh BUILD_DIR    with QUERN_QUICK set, it leaves out the checks marked `thorough`
set -uo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../cluster/harness.sh" "$@"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/crawls.sh"
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/sites.sh"
demo_crawl=$(realpath "$(dirname "$0")/../../../examples/crawl")
build=$(dirname "$quern")
root=$(realpath "$(dirname "$0")/../../..")
troubled=$build/tests/troubled_job
export QUERN_CLUSTER_DIR=$work/cluster
trap '"$quern" cluster stop 2>/dev/null; rm -rf "$work"' EXIT
cd "$work" || exit

# One file that is cut into ranges, others that cannot be, and many that are packed together.
make_text() {
  mkdir -p text/small text/_logs
  awk 'BEGIN {
    srand(1)
    for (i = 1; i <= 150000; i++) {
      for (n = int(exp(rand() * 11)); n > 0; n = int(n / 26)) printf "%c", 97 + n % 26
      printf "%s", (i % 11 == 0) ? "\r\n" : (i % 101 == 0) ? " Schön\r" : " "
    }
  }' >text/large.txt
  head -n 100 text/large.txt | gzip >"text/it's packed.gz"
  gzip <text/large.txt >text/packed-without-suffix
  head -n 100 text/large.txt | iconv -t UTF-16 >text/wide.txt
  head -n 40 text/large.txt | split -l 1 - text/small/
  touch text/__init__.py
  echo hidden | tee text/_logs/log >text/_committed_1
}

fs() { "$quern" hadoop fs "$@"; }

# same_bytes COMMAND...: on Hadoop, with several maps and reducers, it prints what it does here.
same_bytes() {
  "$@" >local.out && test -s local.out &&
    says 0 "quern's cluster .* maps, [0-9]+ reducers?\)" \
      to_file hadoop.out "$@" --on hadoop --reducers 2 --split-size 400K &&
    cmp local.out hadoop.out
}

hosts_of_a_page() { "$build/htmltohosts" "$@" <"$root/examples/crawl/mill.example.org.html"; }

to_file() { "${@:2}" >"$1"; }

leaves_no_scratch() {
  fs -ls -R / >listing && ! grep -E '/\.quern-' listing && ! compgen -G '.quern-*'
}

in_place() {
  local job=("$quern" lineindex --on hadoop -o hdfs:///text/out hdfs:///text)
  "$quern" lineindex text >local.out && fs -put text /text &&
    "${job[@]}" --format sexp --top 3 &&
    fs -mv /text/out /text/.out.quern-replaced && # as a kill between two renames leaves it
    says 1 'already exists' "${job[@]}" &&
    "${job[@]}" --overwrite --reducers 3 &&
    fs -get /text/out fetched &&
    [[ $(echo fetched/*) == "fetched/_SUCCESS fetched/part-00000 fetched/part-00001 fetched/part-00002" ]] &&
    test -s fetched/part-00002 && cat fetched/part-* | cmp - local.out
}

named_results() {
  local job=("$build/tests/several_results" --reducers 1)
  "${job[@]}" -o named && test -s named/week/part-00000 && fs -put named /named &&
    "${job[@]}" --on hadoop --split-size 20K --overwrite -o hdfs:///named &&
    fs -get /named named.hadoop && diff -r named named.hadoop
}

remote_listings() {
  mkdir -p lake/result/_spark_metadata lake/table/_delta_log &&
    tee lake/result/{_spark_metadata/0,_started_1,_committed_1} lake/table/{_delta_log/0.json,part-0} \
      <<<stale >/dev/null &&
    seq 100000 | gzip >lake/result/part-0 && fs -put lake /lake &&
    says 0 '^line.100000' "$quern" linecount --on hadoop --split-size 100K 'hdfs:/lake/res*/*' &&
    says 1 'hdfs:/lake/table/ is a Delta table' "$quern" linecount --on hadoop hdfs:/lake
}

many_small_files() {
  mkdir many && seq 3000 | split -a 3 -l 1 - many/ &&
    "$quern" index many --format sexp >local.out &&
    says 0 '1 job, 1 map, 1 reducer' "$quern" index many --format sexp --on hadoop -o many.out --reducers 2 &&
    test -e many.out/part-00001 && cat many.out/part-* | cmp - local.out
}

side_file_and_counter() {
  printf 'b\nc\n' >stop
  local job=("$build/examples/first_line" --stop-words stop -) counted
  counted=$("${job[@]}" <text/large.txt 2>&1 >local.out | grep 'words left out') &&
    says 0 "$counted" to_file hadoop.out "${job[@]}" --on hadoop <text/large.txt &&
    cmp local.out hadoop.out
}

iteration() {
  printf 'a b\nb a\nc a\n' >links
  says 0 'rounds: 2.*nodes reached: 1' to_file hadoop.out "$build/examples/hops" a links --on hadoop &&
    "$build/examples/hops" a links | cmp - hadoop.out
}

bad_records() {
  { cat text/large.txt && printf '\ncaf\xE9\nlast'; } >bad.txt
  local place job=("$quern" wordcount --sort key bad.txt --split-size 300K)
  place=$("${job[@]}" 2>&1 | grep -o 'bad.txt:[0-9]*:')
  says 1 "^quern wordcount: $place not valid text" "${job[@]}" --on hadoop &&
    says 0 "$place skipped.*bad records skipped: 1" \
      to_file hadoop.out "${job[@]}" --on hadoop --bad-records skip &&
    "${job[@]}" --bad-records skip | cmp - hadoop.out
}

make_tables() {
  "$build/tools/make_ad_logs" logs 1500 12 1
  mkdir ratings
  awk 'BEGIN { for (i = 0; i < 40000; i++) print i % 9000 ? i "," i % 5 ",2005-9-6" : i / 9000 ":" }' >ratings/blocks
  awk 'BEGIN {
    print "Note;Film;Stars"
    print "\"clearly\none row\";0;1"
    for (i = 0; i < 9000; i++) print "\"two\n1;2;3\nlines, or three\";" i % 50 ";" i % 5 ",5"
  }' >ratings/quoted
}

# Faults that show only in what all tasks have seen together.
surveys() {
  { printf 'movie,title,rating\n1,"Mill,4\n2,Stone 12",2\n' && yes 3,Bread,3 | head -n 99999; } >stray.csv
  local hadoop=(--on hadoop --split-size 400K)
  says 1 'stray.csv:2: a quote joins' "$quern" ratings stray.csv "${hadoop[@]}" &&
    same_bytes "$quern" ratings stray.csv --quotes none &&
    printf '4,"two\nlines",5\n' >>stray.csv &&
    same_bytes "$quern" ratings stray.csv &&
    echo '{"id": 1}' >renamed.jsonl &&
    says 1 'has the field "impressionId"; the rows have "id"' \
      "$quern" clickrate logs/impressions renamed.jsonl --bad-records skip "${hadoop[@]}"
}

database() {
  local dump='select * from clickrate'
  "$quern" clickrate logs/impressions logs/clicks --format sqlite -o local.db &&
    "$quern" clickrate logs/impressions logs/clicks --format sqlite -o hadoop.db --on hadoop &&
    sqlite3 local.db "$dump" >local.out && test -s local.out && sqlite3 hadoop.db "$dump" | cmp - local.out
}

# The jar alone, on a merged log with one bad line and on an unmerged one.
click_rate_jar() {
  mkdir alone && cp "${QUERN_JAR:-$build/build.jar}" alone/build.jar &&
    { echo '{"cut' && awk '{ print NR * 650 "\t" $0 }' logs/impressions/*/*; } | fs -put - /merged &&
    fs -put logs/clicks /clicks || return 1
  local jar=(env -u QUERN_JAR "$quern" hadoop jar alone/build.jar ClickRate)
  says 2 'Usage: hadoop jar build.jar ClickRate' "${jar[@]}" /merged &&
    says 1 '/merged:1: the JSON is cut off' "${jar[@]}" /merged /clicks rates &&
    says 0 'bad records skipped: 1' "${jar[@]}" -D quern.bad-records=skip /merged '/clicks/dt=*' rates &&
    fs -cat 'rates/part-*' | cmp - <("$quern" clickrate logs/impressions logs/clicks)
}

# Starts the troubled job, and returns once a map waits at the gate. Sets `client` and `held`.
start_held_job() {
  rm -rf gate && mkdir gate
  env --default-signal=INT "$troubled" --gate "$work/gate" --on hadoop --reducers 2 words \
    --split-size 200K "$@" >hadoop.out 2>hadoop.err &
  client=$!
  eventually compgen -G 'gate/*' && held=$(basename "$(compgen -G 'gate/*' | head -n 1)")
}

finishes_alike() {
  touch gate/open
  wait "$client"
  cat hadoop.err
  cmp counts hadoop.out && grep -q 'lines: 40,667' hadoop.err
}

survives_killed_task() { start_held_job && kill -KILL "$held" && finishes_alike; }

survives_lost_worker() {
  start_held_job || return 1
  local worker pid
  worker=$(readlink "/proc/$held/cwd" | grep -oP '/worker-\K[0-9]+') || return 1
  kill -KILL "$(pid_of "nodemanager-$worker")" "$(pid_of "datanode-$worker")" || return 1
  for pid in $(processes_in "$(network_of "$held")"); do
    if [[ $(readlink "/proc/$pid/cwd") == */worker-$worker/* ]]; then kill -KILL "$pid"; fi
  done
  finishes_alike
}

interrupt() {
  start_held_job -o interrupted && kill -INT "$client" || return 1
  wait "$client"
  [[ $? == 130 && ! -e interrupted ]] && leaves_no_scratch &&
    eventually test ! -e "/proc/$held" &&
    eventually says 0 'Total jobs:0' "$quern" cluster shell -- hadoop job -list
}

streaming() {
  local scripts=$root/examples/streaming
  fs -put words /streamed &&
    "$quern" streaming --on hadoop -files "$scripts/count_map.py,$scripts/count_reduce.py" \
      -input /streamed -output /counted -mapper count_map.py -reducer count_reduce.py \
      --report streamed.html &&
    fs -cat /counted/part-00000 | cmp - counts &&
    says 0 '<td>10</td><td>2</td>.*map: map 3.*Map input records</td><td>40,667' cat streamed.html &&
    grep -q 'reduce: reduce 0' streamed.html
}

# Its first rows and charts are those of the local report, and its tasks are Hadoop's.
report() {
  local job=("$quern" wordcount text) rows='/<h2>First rows/,/<\/section>/p'
  "${job[@]}" --report local.html >local.out &&
    "${job[@]}" --report hadoop.html --on hadoop --reducers 2 --split-size 400K | cmp - local.out &&
    cmp <(sed -n "$rows" local.html) <(sed -n "$rows" hadoop.html) &&
    says 0 "$(grep -om 1 '[0-9,]* records' local.html | head -n 1)" cat hadoop.html &&
    says 0 'map 1, .*reduce 1, .*× the mean.*Hottest keys.*title="b"' cat hadoop.html
}

# The user's own Hadoop: the same launcher, but found in HADOOP_HOME and without any daemon.
users_hadoop() {
  QUERN_CLUSTER_DIR=$work/none HADOOP_HOME=$work/cluster \
    says 0 'on your Hadoop' to_file hadoop.out "$quern" grep Schön text --on hadoop \
    -D fs.defaultFS=file:/// -D mapreduce.framework.name=local -D "quern.scratch=$work" &&
    "$quern" grep Schön text | cmp - hadoop.out
}

thorough() { [[ -n ${QUERN_QUICK-} ]] || "$@"; }

make_text
make_words
make_tables
make_crawl "$demo_crawl"
require "the cluster starts" "$quern" cluster start --workers 2
check "wordcount gives the local bytes" same_bytes "$quern" wordcount text
check "lineindex gives the local bytes" same_bytes "$quern" lineindex text
for job in linecount charcount bigrams 'grep Schön' index sort merge; do
  read -r -a words <<<"$job"
  thorough check "$job gives the local bytes" same_bytes "$quern" "${words[@]}" text
done
thorough check "ratings gives the local bytes" same_bytes "$quern" ratings ratings
check "clickrate gives the local bytes" same_bytes "$quern" clickrate logs/impressions logs/clicks
thorough check "stray quotes and a missing field are named" surveys
thorough check_crawls
thorough check "a program keeps the name that it was called by" same_bytes_in_one_task hosts_of_a_page
thorough check "a report tells of the same run" report
thorough check "a database has the local rows" database
check "hadoop jar build.jar ClickRate" click_rate_jar
thorough check "the example gives the local bytes" same_bytes "$build/examples/word_count" text
check "hdfs:// paths are used in place" in_place
check "a source, a broadcast and named results" named_results
thorough check "remote listings pass over bookkeeping and refuse a table" remote_listings
thorough check "thousands of small files are one task" many_small_files
check "standard input, a side file and a counter" side_file_and_counter
thorough check "joins in an iteration" iteration
check "bad records are named by file and line" bad_records
check "a task's exception is the message" \
  says 1 "^troubled_job: at the key .*: the job's own words" "$troubled" --trouble throw --on hadoop words
thorough check "a check before writing sees the counters" \
  says 1 "^troubled_job: [1-9][0-9]* lines$" "$troubled" --trouble check --on hadoop words
thorough check "a task's crash is shown" \
  says 1 "status 134.*last words" "$troubled" --trouble crash --on hadoop words
check "a missing input is named" \
  says 1 'cannot read hdfs:///missing' "$quern" sort --on hadoop hdfs:///missing
check "-D is passed on" \
  says 1 'nosuchqueue' "$quern" sort --on hadoop -D mapreduce.job.queuename=nosuchqueue words
check "the user's own Hadoop is used without a cluster" users_hadoop
check "a streaming job is handed to Hadoop's jar" streaming
check_sites
check "random streaming jobs give Hadoop's bytes" python3 -B "$root/tests/hadoop/streaming/differential.py" \
  "$quern" "$QUERN_CLUSTER_DIR/lib" random --jobs "${QUERN_RANDOM_JOBS:-12}"
check "no scratch folder is left" leaves_no_scratch
check "Ctrl-C kills the application and cleans up" interrupt
check "a job survives a killed task" survives_killed_task
thorough check "a job survives a lost worker" survives_lost_worker
finish
