#!/bin/bash
# usage: Scripts/extract-symbols.sh CHECKOUT FOLDER [BUILD_OPTION...]
# Builds CHECKOUT, and writes the symbol graphs of its public API to FOLDER.
set -euo pipefail
checkout=$1 out=$2
mkdir -p "$out"
target=$(swiftc -print-target-info | sed -n 's/.*"triple": "\(.*\)",/\1/p' | head -1)

# The stand-ins' package has every module, and is the only one in which the adapters are not empty.
# It is searched for because a released checkout may keep it in another folder.
package=$(find "$checkout" -maxdepth 2 -type d -name StandIns -not -path '*/.build/*')
[ -d "$package" ] || { echo "$checkout must have exactly one StandIns package." >&2; exit 1; }
swift build --package-path "$package" "${@:3}"
modules=$(swift build --package-path "$package" --show-bin-path)/Modules

for folder in "$checkout"/Sources/ReMVVM?*; do
  [ -f "$folder/module.modulemap" ] && continue
  swift symbolgraph-extract -module-name "${folder##*/}" -I "$modules" -I "$checkout/Sources/ReMVVMCSQLite" \
    -target "$target" -output-dir "$out" \
    -skip-synthesized-members -skip-inherited-docs -skip-protocol-implementations
done
