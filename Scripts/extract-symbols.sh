#!/bin/bash
# usage: Scripts/extract-symbols.sh FOLDER
# Builds the library, and writes the symbol graphs of its public API to FOLDER. Run it from the repository's root.
set -euo pipefail
out=$1
mkdir -p "$out"
target=$(swiftc -print-target-info | sed -n 's/.*"triple": "\(.*\)",/\1/p' | head -1)

# The stand-ins' package has every module, and is the only one in which the adapters are not empty.
package=IntegrationTests/StandIns
# With the flags of `make test-adapters`, SwiftPM reuses that build.
swift build --package-path "$package" -Xswiftc -warnings-as-errors
modules=$(swift build --package-path "$package" --show-bin-path)/Modules

for folder in Sources/ReMVVM?*; do
  [ -f "$folder/module.modulemap" ] && continue
  swift symbolgraph-extract -module-name "${folder##*/}" -I "$modules" -I Sources/ReMVVMCSQLite \
    -target "$target" -output-dir "$out" \
    -skip-synthesized-members -skip-inherited-docs -skip-protocol-implementations
done
