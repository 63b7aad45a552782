#!/usr/bin/env bash
# The code that other processors run: every test with the baseline kernels, and the kernels' own
# tests for aarch64 under emulation. Needs micromamba. Usage: portable.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."

QUERN_VECTORS=baseline SIMDJSON_FORCE_IMPLEMENTATION=fallback \
  ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error | tail -n 20

# Debian's cross compiler is too old for C++26.
compiler=$build/aarch64/bin/aarch64-conda-linux-gnu-g++
[[ -x $compiler ]] ||
  micromamba create --quiet --yes --prefix "$build/aarch64" --channel conda-forge 'gxx_impl_linux-aarch64>=15'

gtest=/usr/src/googletest/googletest
flags=(-std=c++26 -static -pthread -Iinclude -Isrc -Itests -I"$gtest" -idirafter /usr/include)
"$compiler" "${flags[@]}" -O3 -c src/text/kernels.cpp -o "$build/kernels-aarch64.o"
"$compiler" "${flags[@]}" tests/text/kernels_test.cpp tests/support/kernel_twins.cpp src/base/decimal.cpp \
  "$gtest"/src/gtest{-all,_main}.cc "$build/kernels-aarch64.o" -o "$build/kernels-aarch64"
qemu-aarch64 "$build/kernels-aarch64"
