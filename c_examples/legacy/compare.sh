#!/bin/sh
# Builds the engine with no part, with each part, and with several, and times their benches in
# turn. `make compare` runs it, with the parts as its arguments.
set -eu
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT

builds="none BITS=calls ATTACKS=inline PICKER=strided $(printf '%s=1 ' "$@")"
same_tree=BITS=1,ATTACKS=1,MOVEGEN=1,EXCHANGE=1,PICKER=1
builds="$builds $same_tree $same_tree,HISTORY=1,TABLE=1"

for build in $builds; do
  # shellcheck disable=SC2046 # each switch is a word
  "${MAKE:-make}" -s engine EXE="$directory/$build" $(echo "${build#none}" | tr , ' ')
done
for _ in $(seq "${ROUNDS:-31}"); do
  for build in $builds; do
    # Tabiya's search needs 7 plies more for as many nodes.
    [ "$build" = SEARCH=1 ] && extra=7 || extra=0
    "$directory/$build" "bench $((${DEPTH:-6} + extra))" | tail -n 1 >>"$directory/$build.runs"
  done
done

# Other work on the machine only ever slows a run, so the fastest ones say the most.
echo "| Switches | Nodes | knodes/s: fastest | third fastest | median |"
for build in $builds; do
  sort -n -r -k 3 "$directory/$build.runs" | awk -v build="$build" '
    { nodes = $1; rate[NR] = $3 / 1000 }
    END { printf "| %s | %d | %d | %d | %d |\n", build, nodes, rate[1], rate[3], rate[int((NR + 1) / 2)] }'
done
