#!/usr/bin/env bash
# Runs the README's two commands on the last commit, as an ordinary user of a new Debian that has only
# make, git, curl, sudo and micromamba added. Needs root, debootstrap and micromamba.
# Usage: minimal_debian.sh SUITE [MIRROR]    as in: minimal_debian.sh bookworm
# QUERN_ROOT_HOOK may name a program that gets the new root's folder first, to set up a proxy, say.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
system=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

debootstrap --variant=minbase --include=ca-certificates,curl,git,make,sudo "$1" "$system" "${@:2}" >/dev/null
chroot "$system" useradd --create-home user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/user"
cp "$(command -v micromamba)" "$system/usr/local/bin"
cp /etc/hosts "$system/etc/hosts"
git clone --quiet --no-hardlinks "$checkout" "$system/home/user/quern"
chroot "$system" chown -R user: /home/user
"${QUERN_ROOT_HOOK:-true}" "$system"

# The mounts end with their namespace.
# shellcheck disable=SC2016
unshare --mount --pid --fork bash -ec '
  mount --bind "$0" "$0" && cd "$0"
  mount -t proc proc proc && mount --rbind /dev dev && mount --rbind /sys sys
  pivot_root . mnt && umount --lazy /mnt
  exec env -i /bin/su --login user --command "cd quern && scripts/get-tools ~/tools &&
    export PATH=~/tools/bin:\$PATH && make demo && make test"' "$system"
