#!/usr/bin/env bash
# Takes a cluster of its own through its life. Needs Java 25, Maven, ss and unshare.
# Usage: lifecycle.sh BUILD_DIR
set -uo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/harness.sh" "$@"

export QUERN_CLUSTER_DIR=$work/cluster
unset HADOOP_HOME HADOOP_CONF_DIR
trap '"$quern" cluster stop 2>/dev/null; rm -rf "$work"' EXIT
make_words

cluster() { "$quern" cluster "$@"; }
hadoop() { "$quern" hadoop "$@"; }

# script PATH BODY
script() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# fake_java FOLDER VERSION
fake_java() {
  script "$1/bin/java" 'exit 1'
  echo "JAVA_VERSION=\"$2\"" >"$1/release"
}

without_namespaces() {
  unshare --user --map-current-user --keep-caps sh -c \
    'echo 0 >/proc/sys/user/max_net_namespaces && exec "$@"' - "$@"
}

daemons() { grep -lszx -- "-Djava[.]io[.]tmpdir=$QUERN_CLUSTER_DIR/tmp" /proc/[0-9]*/cmdline; }
no_daemon_left() { [[ -z $(daemons) ]]; }
some_daemon_runs() { ! no_daemon_left; }

# Sockets of other programs come and go, so only Java's are compared.
java_listeners() { ss --no-header --listening --tcp --udp --numeric --processes | grep '"java"'; }

check_refusals() {
  check "an unknown command is a usage error" says 2 'bogus' cluster bogus
  check "--join needs --host-network" says 2 'host-network' cluster start --join localhost
  check "markup is no host name" \
    says 2 'neither a host name' unshare -rn "$quern" cluster start --host-network --master '<a>'
  check "a path that Hadoop would split is refused" \
    says 1 'cannot work in' env QUERN_CLUSTER_DIR="$work/a b" "$quern" cluster start
  check "a folder with other files is refused" \
    says 1 'not a cluster' env QUERN_CLUSTER_DIR="$work/words" "$quern" cluster format --force

  fake_java "$work/java17" 17.0.1
  fake_java "$work/java25" 25.0.1
  check "no Java says where to get it" \
    says 1 'needs Java 25.*adoptium' env -u JAVA_HOME PATH=/none "$quern" cluster start
  check "an old Java is refused" \
    says 1 'needs Java 25.*java17' env JAVA_HOME="$work/java17" "$quern" cluster start
  local first_use=(env JAVA_HOME="$work/java25" XDG_CACHE_HOME="$work/cache")
  check "no Maven names the package" \
    says 1 'needs Maven.*install.*maven' "${first_use[@]}" PATH=/none "$quern" cluster start
  script "$work/maven/mvn" 'echo no route; exit 1'
  check "a failed download shows Maven's words" \
    says 1 'cannot fetch.*no route' "${first_use[@]}" PATH="$work/maven" "$quern" cluster start
  check "no namespace, no cluster" \
    says 1 'network namespace.*--host-network' without_namespaces "$quern" cluster start
}

check_users_hadoop() {
  script "$work/theirs/bin/hadoop" 'printf "[%s]" "$@"; exit 7'
  check "status says that nothing runs" says 1 'not running' cluster status
  check "shell needs a cluster" says 1 'cluster start' cluster shell -- true
  check "no Hadoop names the remedies" \
    says 1 'cluster start.*HADOOP_HOME' env PATH=/none "$quern" hadoop fs -ls
  check "HADOOP_HOME is used" says 7 'your Hadoop.*theirs.*\[fs\]\[-ls\]\[a b\]' \
    env HADOOP_HOME="$work/theirs" "$quern" hadoop dfs -ls 'a b'
  check "the PATH is used" says 7 'your Hadoop.*/etc/x.*\[jar\]' \
    env PATH="$work/theirs/bin" HADOOP_CONF_DIR=/etc/x "$quern" hadoop jar
}

lists_every_daemon() {
  local pair
  for pair in namenode:NameNode resourcemanager:ResourceManager historyserver:JobHistoryServer \
    datanode-{1,2}:DataNode nodemanager-{1,2}:NodeManager; do
    grep -qz "\.${pair#*:}\$" "/proc/$(pid_of "${pair%:*}")/cmdline" || return 1
  done
}

nothing_listens_here() {
  [[ $(java_listeners) == "$listeners_before" ]] && says 0 ':9000' cluster shell -- ss -Hltn
}

starting_again_changes_nothing() {
  local before
  before=$(cluster status) && cluster start && [[ $(cluster status) == "$before" ]]
}

# The pid that the caller holds must be the JVM's, or signals would not reach it.
client_is_the_jvm() {
  "$quern" hadoop fs -tail -f /words/1 >/dev/null &
  eventually grep -qx java "/proc/$!/comm"
  local status=$?
  kill $! && return "$status"
}

check_running_cluster() {
  check "the folder is private" says 0 '^700$' stat -c %a "$QUERN_CLUSTER_DIR"
  check "status lists each daemon with its pid" lists_every_daemon
  check "it listens in its own network alone" nothing_listens_here
  check "that network has only loopback" \
    says 0 '^ *lo:[^:]*$' cluster shell -- tail -n +3 /proc/net/dev
  check "starting again changes nothing" starting_again_changes_nothing
  check "other options need a stop" says 1 'other options' cluster start --workers 3
  check "format refuses a running cluster" says 1 'is running' cluster format --force
  require "files go in" hadoop fs -put "$work/words" /words
  check "the cluster comes before the user's Hadoop" says 0 "quern's cluster.*/words" \
    env HADOOP_HOME="$work/theirs" HADOOP_CONF_DIR=/none "$quern" hadoop dfs -ls /
  check "the shell has hadoop" \
    says 3 '/words/5' env SHELL=/bin/sh "$quern" cluster shell <<<'hadoop fs -ls /words; exit 3'
  check "quern works inside the shell" says 0 /words cluster shell -- "$quern" hadoop fs -ls /
  check "a command's arguments stay text" \
    says 0 '^\[a,b\]--\*$' cluster shell -- printf %s '[a,b]' -- '*'
  check "the client's pid is the JVM's" client_is_the_jvm
  check "WordCount counts" word_count /counts
}

# There are only four maps.
every_core_has_a_task() { (($(wc -l <"$work/tasks") >= ($(nproc) < 4 ? $(nproc) : 4))); }

# Starts a streaming job whose tasks clear their environment, ignore SIGTERM and do not end.
start_endless_tasks() {
  touch "$work/tasks"
  script "$work/endless" "echo \$\$ >>$work/tasks; trap '' TERM; exec env -i sleep 600"
  "$quern" hadoop jar "$QUERN_CLUSTER_DIR"/lib/hadoop-streaming-*.jar \
    -input /words -output /endless -mapper "$work/endless" -numReduceTasks 0 &
  eventually every_core_has_a_task
  local status=$?
  kill $! && wait $!
  return "$status"
}

data_survives() { hadoop fs -cat '/words/*' | cmp - <(cat "$work"/words/*); }

check_stop_and_start() {
  local network
  network=$(network_of "$(pid_of namenode)")
  check "a streaming job runs a map on every core" start_endless_tasks
  check "stop stops" says 0 'has stopped' cluster stop
  check "no daemon, container or task is left" is_deserted "$network"
  check "stopping again is no error" says 0 'not running' cluster stop
  check "format keeps data without --force" says 1 'force' cluster format
  check "fewer workers would lose data" says 1 '2 workers' cluster start --workers 1
  require "it starts again" cluster start
  check "with as many workers" lists_every_daemon
  check "and its data" data_survives
}

# The worker takes half the maps' output with it.
survives_lost_worker() {
  word_count /counts-again 2>"$work/progress" &
  eventually grep -qs 'map 100%' "$work/progress" &&
    kill -KILL "$(pid_of datanode-1)" "$(pid_of nodemanager-1)" && wait $!
}

check_lost_worker() {
  check "a job survives the loss of one of two workers" survives_lost_worker
  check "no data is lost" data_survives
  check "status shows a dead daemon" says 1 'nodemanager-1 +dead' cluster status
  cluster stop 2>/dev/null
}

interrupted_start() {
  "$quern" cluster start &
  eventually some_daemon_runs || return 1
  kill $! && wait $!
  [[ $? == 1 ]] && no_daemon_left
}

check_failed_starts() {
  check "an interrupted start leaves nothing" interrupted_start
  echo damaged >"$QUERN_CLUSTER_DIR/data/worker-2/dfs/data/current/VERSION"
  check "a failed start names the daemon and shows its log" \
    says 1 'datanode-2 exited.*datanode-2.log.*VERSION' cluster start
  check "and leaves nothing" no_daemon_left
}

check_format() {
  check "format --force formats" cluster format --force
  require "a single worker starts" cluster start
  check "the data has gone" says 1 'No such file' hadoop fs -ls /words
  local network
  network=$(network_of "$(pid_of namenode)")
  rm -r "$QUERN_CLUSTER_DIR"
  cluster stop 2>/dev/null
  check "stop works after the folder is deleted" is_deserted "$network"
}

check_refusals
check_users_hadoop
listeners_before=$(java_listeners)
require "the first start formats and starts" cluster start --workers 2
check_running_cluster
check_stop_and_start
check_lost_worker
check_failed_starts
check_format
finish
