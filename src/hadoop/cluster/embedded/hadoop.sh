#!/bin/sh
# The `hadoop` command of quern's cluster. Maven Central has Hadoop's jars but not its scripts.
set -euf

HADOOP_HOME=$(readlink -f "$0")
HADOOP_HOME=${HADOOP_HOME%/bin/*}
export HADOOP_HOME HADOOP_CONF_DIR="$HADOOP_HOME/conf" JAVA_HOME="$HADOOP_HOME/java"
export CLASSPATH="$HADOOP_CONF_DIR:$HADOOP_HOME/lib/*${HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}"

case ${1-} in
  fs | dfs) class=org.apache.hadoop.fs.FsShell ;;
  jar) class=org.apache.hadoop.util.RunJar ;;
  job) class=org.apache.hadoop.mapred.JobClient ;;
  dfsadmin) class=org.apache.hadoop.hdfs.tools.DFSAdmin ;;
  fsck) class=org.apache.hadoop.hdfs.tools.DFSck ;;
  version) class=org.apache.hadoop.util.VersionInfo ;;
  classpath) exec printenv CLASSPATH ;;
  '' | -*)
    echo 'Usage: hadoop fs|jar|job|dfsadmin|fsck|version|classpath|CLASS [ARGS...]' >&2
    exit 2
    ;;
  *) class=$1 ;;
esac
shift

# shellcheck disable=SC2086 # As in Hadoop's own script, these are lists of words.
exec "$JAVA_HOME/bin/java" "@$HADOOP_CONF_DIR/jvm.options" ${HADOOP_OPTS-} ${HADOOP_CLIENT_OPTS-} \
  "$class" "$@"
