#!/bin/bash
# Measures the real window at 100,000 messages, in release: a first launch, and then a second on what that saved.
set -euo pipefail
cd "$(dirname "$0")"

build=(swift build -c release --scratch-path ../GTKHost/.build)
"${build[@]}" --product measure
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
for launch in first again; do
  GTK_A11Y=none ../GTKHost/Testing/run.sh "$("${build[@]}" --show-bin-path)/measure" "$data" $launch
done
