#!/usr/bin/env bash
# The code that other processors run: every test with the baseline kernels, and the kernels' own
# tests for aarch64 under emulation. Usage: portable.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."

QUERN_VECTORS=baseline SIMDJSON_FORCE_IMPLEMENTATION=fallback \
  ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error | tail -n 20

gtest=/usr/src/googletest/googletest
aarch64-linux-gnu-g++ -std=c++20 -static -pthread -DFMT_HEADER_ONLY -Iinclude -Isrc -Itests -I"$gtest" \
  -O3 -c src/formats/kernels.cpp -o "$build/kernels-aarch64.o"
aarch64-linux-gnu-g++ -std=c++20 -static -pthread -Iinclude -Isrc -Itests -I"$gtest" \
  tests/formats/kernels_test.cpp tests/support/kernel_twins.cpp "$gtest"/src/gtest{-all,_main}.cc \
  "$build/kernels-aarch64.o" -o "$build/kernels-aarch64"
qemu-aarch64 "$build/kernels-aarch64"
