#!/bin/bash
# Builds mailroom and drives its window. Arguments go to unittest, so `./test.sh -k word` runs the tests with that word.
set -euo pipefail
cd "$(dirname "$0")"

# Both GTK apps build into one folder, so that what they share is compiled once.
build=(swift build --scratch-path ../GTKHost/.build)
"${build[@]}" -Xswiftc -warnings-as-errors
APP="$("${build[@]}" --show-bin-path)/mailroom"
export APP
unset GTK_A11Y

# The system's Python is the one that has pyatspi.
../GTKHost/Testing/run.sh /usr/bin/python3 -B -m unittest discover --start-directory Tests --verbose "$@"
