#!/usr/bin/env bash
# What a user gets from `make install`, the package, FetchContent and `make dist`. Needs root,
# for a minimal Debian 12. The projects and the compiler's command are those of the manual of 0.2.
# Usage: install.sh BUILD_DIR
set -uo pipefail

# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/hadoop/cluster/harness.sh" "$1"
build=$(dirname "$quern")
root=$(realpath "$(dirname "$0")/..")
trap 'rm -rf --one-file-system "$work"' EXIT
cd "$work" || exit
unset QUERN_JAR
export QUERN_CLUSTER_DIR=$work/cluster
cp -r "$root/examples" .
echo b a b >text
printf 'a\t1\nb\t2\n' >counts

run_make() { make -C "$root" BUILD="$build" "$@"; }

# without_checkout PREFIX SCRIPT: runs the script where the checkout and its build are empty folders.
without_checkout() {
  # shellcheck disable=SC2016
  PATH=$1/bin:$PATH unshare --map-root-user --mount bash -o pipefail -ec \
    'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; eval "$3"' - "$build" "$root" "$2"
}

# project FOLDER LINES: a user's project, which gets quern by those lines.
project() {
  mkdir "$1" && cp examples/word_count.cpp "$1" && cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.25)
project(mine CXX)
$2
add_executable(mine word_count.cpp)
target_link_libraries(mine PRIVATE quern::quern)
END
}

# works_from PREFIX
works_from() {
  rm -rf found && project found 'find_package(quern 0.2 REQUIRED)' || return 1
  PKG_CONFIG_PATH=$(find "$1" -name pkgconfig) without_checkout "$1" "
    quern wordcount --sort key text | cmp - counts
    echo '<p>Hello <a href=//example.org>' | tee page | htmltowords | grep -x hello
    htmltohosts <page | grep -x example.org
    man -M '$1/share/man' htmltowords | grep -- --within-lines
    source '$1/share/bash-completion/completions/quern'; complete -p quern
    cmake -S found -B found/build -G Ninja -DCMAKE_PREFIX_PATH='$1'; cmake --build found/build
    found/build/mine text | cmp - counts
    g++ -std=c++20 -O3 examples/word_count.cpp -o by_hand \$(pkg-config --cflags --libs quern)
    ./by_hand text | cmp - counts"
}

# works_on_hadoop PREFIX: the command and both programs that were last built find the jar.
works_on_hadoop() {
  without_checkout "$1" "
    trap 'quern cluster stop' EXIT
    quern cluster start
    quern wordcount --sort key --on hadoop text | cmp - counts
    found/build/mine --on hadoop text | cmp - counts
    ./by_hand --on hadoop text | cmp - counts"
}

install_and_move() { run_make install PREFIX="$work/first" && mv first moved; }

# Nothing but the base system: no compiler, and none of quern's libraries.
make_debian() {
  debootstrap --variant=minbase bookworm debian && cp /etc/hosts debian/etc &&
    cp -r text counts moved found/build/mine by_hand debian/srv &&
    ! in_debian 'grep -q GLIBCXX_3.4.31 /usr/lib/*/libstdc++.so.6'
}

in_debian() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec 'mount -t proc proc debian/proc; mount --rbind /dev debian/dev
    exec chroot debian env -i PATH=/usr/bin:/usr/sbin bash -o pipefail -ec "cd /srv; $0"' "$1"
}

# bundle_runs FOLDER ARGUMENT...: as a task on Hadoop starts it.
bundle_runs() { in_debian "$1/loader --library-path $1 $1/program ${*:2} text | cmp - counts"; }

jar_runs() {
  unzip -q moved/share/quern/build.jar native.zip && unzip -q native.zip -d debian/srv &&
    chmod +x debian/srv/native/* && bundle_runs native wordcount --sort key
}

# The bundle is taken from the node's cache, where the last job left it.
sent_job_runs() {
  local sent
  sent=$(find "$QUERN_CLUSTER_DIR" -name program -exec cmp -s by_hand {} ';' -printf %h -quit)
  cp -rL "$sent" debian/srv/sent && bundle_runs sent
}

package_runs() {
  cp "$build"/quern_*.deb debian/srv && "${QUERN_ROOT_HOOK:-true}" "$work/debian" &&
    in_debian 'apt-get update; apt-get install --yes --no-install-recommends ./quern_*.deb
      quern wordcount --sort key text | cmp - counts
      ./mine text | cmp - counts
      ./by_hand text | cmp - counts'
}

unpack_package() {
  rm -f "$build"/quern_*.deb
  run_make package && dpkg-deb --extract "$build"/quern_*.deb unpacked &&
    says 0 'Depends: .*libicu' dpkg-deb --info "$build"/quern_*.deb &&
    ! grep -rlF -e "$root" -e "$build" unpacked/usr/{bin,include,share/doc} unpacked/usr/lib/*/{cmake,pkgconfig}
}

unpack_tarball() {
  run_make dist && mkdir dist && tar -xzf "$build"/quern-*.tar.gz -C dist --strip-components 1 &&
    test -s dist/Makefile -a -s dist/build.jar -a -s dist/jobs/degrees.cpp &&
    says 0 '^%PDF' head -c 4 dist/answers.pdf &&
    says 0 'href="jobs/degrees.cpp".*new in each round' cat dist/answers.html &&
    grep -qP '^\[site\d+\.example, \w+\]\t[01]\.\d+$' dist/clickrate-sample.tsv
}

# From a repository of the tarball's sources, by the lines that the manual gives.
fetches() {
  git init -q -b main dist && git -C dist add . &&
    git -C dist -c user.name=test -c user.email=test@example.org commit -qm sources &&
    project fetched "$(sed -n '/^include(FetchContent)/,/^FetchContent_MakeAvailable/p' "$root/docs/install.md")" &&
    cmake -S fetched -B fetched/build -G Ninja -DQUERN_URL="file://$work/dist" &&
    cmake --build fetched/build -j "$(nproc)" && fetched/build/mine text | cmp - counts &&
    [[ -z $(find fetched/build/_deps/quern-build -name '*_test.cpp.o' -o -name main.cpp.o) ]]
}

require "make install" install_and_move
check "the installed copy works alone, also when moved" works_from "$work/moved"
check "it runs a cluster, and jobs on that" works_on_hadoop "$work/moved"
require "a minimal Debian 12 is made" make_debian
check "the moved copy runs there" in_debian 'moved/bin/quern wordcount --sort key text | cmp - counts'
check "so does the command in build.jar" jar_runs
check "and a user's job, as it was sent to Hadoop" sent_job_runs
require "make package" unpack_package
check "the package installs there, and users' jobs run on its libraries" package_runs
check "the package's files work alone" works_from "$work/unpacked/usr"
require "make dist" unpack_tarball
check "FetchContent builds the library alone" fetches
finish
