#!/bin/bash
# Needs Debian's Cyrus: see .ci/run. Arguments go to unittest, so `run.sh -k word` runs the tests with that word.
set -euo pipefail
cd "$(dirname "$0")/../.."

swift build -Xswiftc -warnings-as-errors --product jmap-driver
DRIVER="$(swift build --show-bin-path)/jmap-driver" python3 -B -m unittest discover --start-directory Tests/JMAP --verbose "$@"
