#!/usr/bin/env bash
# A master and two workers as separate hosts: network namespaces on a bridge, all inside namespaces
# of this script's own, so the machine's network is not touched. Needs Java 25, Maven and iproute2.
# Usage: several_hosts.sh BUILD_DIR
set -uo pipefail

if [[ ${2-} != inside ]]; then
  # The jars must be fetched while the network is still there.
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  QUERN_CLUSTER_DIR=$scratch "${1:?usage: $0 BUILD_DIR}/quern" cluster format 2>&1 || exit
  unshare --user --map-root-user --net --mount bash "$0" "$1" inside
  exit
fi

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/harness.sh" "$@"
PATH=$PATH:/usr/sbin:/sbin
hosts=(master worker1 worker2)
declare -A holder # for each host, a process that keeps its namespaces

# on HOST COMMAND...
on() {
  local host=$1
  shift
  QUERN_CLUSTER_DIR=$work/$host nsenter --target "${holder[$host]}" --net --uts "$@"
}

is_asleep() { grep -qx sleep "/proc/$1/comm"; }

# add_host NAME ADDRESS
add_host() {
  unshare --net --uts sleep 3600 &
  holder[$1]=$!
  echo "$2 $1" >>"$work/hosts"
  eventually is_asleep $! &&
    ip link add name "$1" type veth peer name eth0 netns $! &&
    ip link set dev "$1" master switch up &&
    on "$1" hostname "$1" &&
    on "$1" ip address add "$2/24" dev eth0 &&
    on "$1" ip link set eth0 up &&
    on "$1" ip link set lo up
}

make_hosts() {
  local host number=0
  echo '127.0.0.1 localhost' >"$work/hosts"
  mount --bind "$work/hosts" /etc/hosts && ip link add switch up type bridge || return 1
  for host in "${hosts[@]}"; do add_host "$host" "192.0.2.$((++number))" || return 1; done
}

# As in a power cut: the host falls silent, and closes no connection.
cut_power() {
  local pid
  ip link set dev "$1" down || return 1
  for pid in $(processes_in "$(network_of "${holder[$1]}")"); do
    [[ $pid == "${holder[$1]}" ]] || kill -KILL "$pid"
  done
  eventually says 1 'not running' on "$1" "$quern" cluster status
}

clean_up() {
  local host
  for host in "${!holder[@]}"; do
    on "$host" "$quern" cluster stop 2>/dev/null
    kill "${holder[$host]}"
  done
  rm -rf "$work"
}
trap clean_up EXIT

# has_run HOST JOB: that host has begun a task of the cluster's first, second, ... job.
has_run() {
  compgen -G "$work/$1/logs/nodemanager-1/userlogs/*_000$2/*_01_00000[2-9]/syslog" >/dev/null
}

both_have_run() { has_run worker1 "$1" && has_run worker2 "$1"; }

# survives_lost_worker JOB COMMAND...: the command, which runs that job, succeeds although the
# worker with the job's master is lost halfway.
survives_lost_worker() {
  local job=$1 victim=worker1
  shift
  "$@" &
  local client=$!
  eventually both_have_run "$job" || return 1
  compgen -G "$work/worker1/logs/nodemanager-1/userlogs/*_000$job/*_01_000001" || victim=worker2
  cut_power "$victim" && wait "$client"
}

quern_word_count() {
  timeout 400 "$quern" wordcount --words whitespace --sort key --on hadoop --split-size 20K \
    hdfs:///words | cmp - "$work/counts"
}

# Commands go to the master: quern finds it by its folder, and enters its network.
export QUERN_CLUSTER_DIR=$work/master
make_words

require "three hosts share a bridge" make_hosts
require "the master starts" on master "$quern" cluster start --host-network --master master
check "it has no worker of its own" test -z "$(pid_of datanode-1)" -a -n "$(pid_of namenode)"
for worker in worker1 worker2; do
  require "$worker joins" on "$worker" "$quern" cluster start --host-network --join master
done
require "a worker is a client too" on worker1 "$quern" hadoop fs -put "$work/words" /words
check "WordCount counts" word_count /counts
check "both workers took part" both_have_run 1
check "a quern job survives a lost worker" survives_lost_worker 2 quern_word_count
finish
