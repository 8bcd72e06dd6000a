#!/bin/bash
# usage: Benchmarks/instructions.sh [--json] [NAME...]
# Prints the benchmarks with the instructions for each operation, and so with a verdict on every budget.
# A count is the difference between two runs under callgrind, which cancels out starting and setting up.
set -euo pipefail
shopt -s inherit_errexit

command -v valgrind >/dev/null || { echo "Counting instructions needs valgrind, which is not installed." >&2; exit 1; }
package=$(dirname "$0")
swift build -c release --package-path "$package" >&2
benchmarks=$(swift build -c release --package-path "$package" --show-bin-path)/benchmarks
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

names=()
for argument in "$@"; do [[ $argument == --json ]] || names+=("$argument"); done

count() {
  SWIFT_DETERMINISTIC_HASHING=1 valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/profile" \
    "$benchmarks" --run "$1" "$2"
  sed -n 's/^totals: //p' "$scratch/profile"
}

"$benchmarks" --list "${names[@]}" | while read -r name operations counted; do
  ((counted > 0)) || continue
  echo "Counting $name" >&2
  iterations=$(((counted + operations - 1) / operations))
  once=$(count "$name" "$iterations")
  twice=$(count "$name" $((2 * iterations)))
  echo "$name $(((twice - once) / (iterations * operations)))"
done >"$scratch/counts"

"$benchmarks" --counts "$@" <"$scratch/counts"
