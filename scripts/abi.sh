#!/bin/sh
# Compares the types and functions of the header with the baseline, or with --write replaces that.
#
# The library's own debug information has Rust's types, which change with the compiler. So abidiff
# gets a C library with an empty body for each function of the header, which is generated from the code.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sed -z -E 's/(tabiya_[a-z0-9_]+\([^()]*\));/\1 {}/g' "${HEADER:-include/tabiya.h}" >"$work/tabiya.c"
(cd "$work" && ${CC:-cc} -w -g -shared -fPIC -Wl,-soname,libtabiya.so.1 tabiya.c -o libtabiya.so)

if [ "${1:-}" = --write ]; then
  abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
    --no-parameter-names --out-file tests/abi/baseline.abi "$work/libtabiya.so"
else
  abidiff --no-architecture --no-added-syms --harmless tests/abi/baseline.abi "$work/libtabiya.so"
fi
