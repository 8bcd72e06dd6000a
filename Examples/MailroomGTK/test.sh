#!/bin/bash
# Builds the apps and drives their windows. Arguments go to unittest, so `./test.sh -k word` runs the tests with that word.
set -euo pipefail
cd "$(dirname "$0")"

swift build -Xswiftc -warnings-as-errors
PROGRAMS=$(swift build --show-bin-path)
export PROGRAMS
unset GTK_A11Y

# The system's Python is the one that has pyatspi.
./private-display.sh /usr/bin/python3 -B -m unittest discover --start-directory Tests --verbose "$@"

# Opens and closes every kind of screen, and fails if models or widgets are left.
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
GTK_A11Y=none ./private-display.sh "$PROGRAMS/measure" "$data" leaks
