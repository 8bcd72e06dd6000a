#!/bin/bash
# Measures the real window at 100,000 messages, in release: a first launch, and then a second on what that saved.
set -euo pipefail
cd "$(dirname "$0")"

swift build -c release --product measure
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
for launch in first again; do
  GTK_A11Y=none ./private-display.sh "$(swift build -c release --show-bin-path)/measure" "$data" $launch
done
