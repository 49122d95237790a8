#!/bin/sh
# Builds the program and the libraries with profile-guided optimisation, into the usual release folder.
# It needs an llvm-profdata of the compiler's LLVM version, which LLVM_PROFDATA may name.
set -eu
cargo=${CARGO:-cargo}
work=$1/pgo
rm -rf "$work/profiles"
mkdir -p "$work/profiles"

RUSTFLAGS="${RUSTFLAGS:-} -Cprofile-generate=$work/profiles" "$cargo" build --release --bin tabiya --target-dir "$work"
rm -f "$work"/profiles/*
# Code that the profile never saw is optimised for size, so every tier of this processor gets a turn.
program=$work/release/tabiya
for cpu in scalar sse2 avx2 avx512 neon; do
  "$program" bench 1 --option "Cpu=$cpu" >/dev/null 2>&1 || continue
  "$program" bench 13 --option "Cpu=$cpu" >/dev/null
  "$program" bench 9 --option "Cpu=$cpu" --option Evaluation=classical >/dev/null
done
"${LLVM_PROFDATA:-llvm-profdata}" merge --output "$work/merged.profdata" "$work/profiles"

RUSTFLAGS="${RUSTFLAGS:-} -Cprofile-use=$work/merged.profdata" "$cargo" build --release --target-dir "$1"
