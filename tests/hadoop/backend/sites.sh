# shellcheck shell=bash
# The part of jobs.sh about clusters that are set up differently from quern's own.

# The tests in shim/ play a site with mocks: an object store, Kerberos, and YARN's client.
shim_tests() {
  local sources=${root:?}/tests/hadoop/backend/shim
  local jars="${QUERN_JAR:-${build:?}/build.jar}:$QUERN_CLUSTER_DIR/lib/*"
  mkdir shim-temp && javac -J-XX:TieredStopAtLevel=1 -proc:none -cp "$jars" -d shim "$sources"/quern/*.java &&
    java "@$QUERN_CLUSTER_DIR/conf/jvm.options" "-Djava.io.tmpdir=$PWD/shim-temp" -cp "shim:$sources:$jars" \
      quern.Tests DeliveryTest LeaseTest SubmissionTest
}

# A committer that adds to the parts' names: as it is by default, and where it is told to.
renaming_committer() {
  local out=file://$PWD/committed insist=(-D fs.s3a.committer.staging.unique-filenames=true)
  local job=(env "HADOOP_CLASSPATH=$PWD/shim" "${quern:?}" sort --on hadoop letters
    -D mapreduce.outputcommitter.factory.class=quern.RenamingCommitter
    -D fs.defaultFS=file:/// -D mapreduce.framework.name=local -D "quern.scratch=$PWD")
  printf 'b\na\n' >letters
  [[ $("${job[@]}" "${insist[@]}") == $'a\nb' ]] &&
    "${job[@]}" "${insist[@]}" -o "$out" && compgen -G 'committed/part-00000-job_*' &&
    "${job[@]}" -o "$out" --overwrite &&
    [[ $(echo committed/*) == "committed/_SUCCESS committed/part-00000" ]]
}

# So small a job runs inside its master, where YARN sets no variables for the tasks.
task_variables() {
  echo word >one-word
  # shellcheck disable=SC2016 # Hadoop expands it.
  "${troubled:?}" --on hadoop one-word -D 'mapred.child.env=EXTRA_WORD=a$NO_SUCH,COUNT_FACTOR=2' \
    -D mapreduce.reduce.env.COUNT_FACTOR=3 | cmp - <(printf 'a\t3\nword\t3\n')
}

no_warning_from_java() {
  local logs=("$QUERN_CLUSTER_DIR"/logs/nodemanager-*/userlogs/*/*/stderr)
  test -e "${logs[0]}" && ! grep -E 'restricted method|Unsafe::' "${logs[@]}"
}

check_sites() {
  check "the shim suits object stores, secure clusters and sites' sizes" shim_tests
  check "a committer may add to the names of parts" renaming_committer
  check "tasks get the variables of mapreduce.map.env and its like" task_variables
  check "no task or master is warned of native access" no_warning_from_java
}
