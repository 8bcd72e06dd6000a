#!/bin/bash
# Makes recordings, turns them into pages with remvvm-inspect, and drives those in headless Chromium.
# Needs `chromium` (or CHROMIUM=path) and Python 3. SCREENSHOTS=folder keeps pictures of the pages.
set -euo pipefail
cd "$(dirname "$0")"

for product in record remvvm-inspect; do swift build -Xswiftc -warnings-as-errors --product "$product"; done
BIN=$(swift build --show-bin-path)
RECORDINGS=$(mktemp -d)
trap 'rm -rf "$RECORDINGS"' EXIT
export BIN RECORDINGS

"$BIN/record" "$RECORDINGS"
timeout 300 python3 -B -m unittest "$@"
