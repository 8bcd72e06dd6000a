#!/bin/bash
# Builds mailroom and drives its window. Arguments go to unittest, so `./test.sh -k word` runs the tests with that word.
set -euo pipefail
cd "$(dirname "$0")"

# Both GTK apps build into one folder, so that what they share is compiled once.
build=(swift build --scratch-path ../GTKHost/.build)
"${build[@]}" -Xswiftc -warnings-as-errors
programs="$("${build[@]}" --show-bin-path)"
export APP="$programs/mailroom"
unset GTK_A11Y

# The system's Python is the one that has pyatspi.
../GTKHost/Testing/run.sh /usr/bin/python3 -B -m unittest discover --start-directory Tests --verbose "$@"

# Opens and closes every kind of screen, and fails if models or widgets are left.
data=$(mktemp -d)
trap 'rm -rf "$data"' EXIT
GTK_A11Y=none ../GTKHost/Testing/run.sh "$programs/measure" "$data" leaks
