#!/bin/bash
# usage: Scripts/extract-symbols.sh CHECKOUT FOLDER
# Builds CHECKOUT, and writes the symbol graphs of its public API to FOLDER.
set -euo pipefail
checkout=$1 out=$2
mkdir -p "$out"
target=$(swiftc -print-target-info | sed -n 's/.*"triple": "\(.*\)",/\1/p' | head -1)

extract() {
  swift build --package-path "$1"
  local modules
  modules=$(swift build --package-path "$1" --show-bin-path)/Modules
  for module in "${@:2}"; do
    swift symbolgraph-extract -module-name "$module" -I "$modules" -target "$target" -output-dir "$out" \
      -skip-synthesized-members -skip-inherited-docs -skip-protocol-implementations
  done
}
extract "$checkout" $(cd "$checkout/Sources" && ls -d ReMVVM?* | grep -vE 'UIKit|SwiftUI')
# Where Apple's frameworks are missing, the adapters have symbols only when built on the stand-ins.
# They are searched for because a released checkout may keep them in another folder.
extract "$(find "$checkout" -maxdepth 2 -type d -name StandIns -not -path '*/.build/*')" ReMVVM{UIKit,SwiftUI}
