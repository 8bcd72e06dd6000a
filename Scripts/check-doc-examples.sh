#!/bin/bash
# Compiles the Swift in the README and the manual, runs the README's example, and checks that the guarantees name real tests.
# The blocks of one page are joined into one file. A block after the line <!-- not compiled --> is left out.
set -euo pipefail
cd "$(dirname "$0")/.."
swift build -Xswiftc -warnings-as-errors
swift build -Xswiftc -warnings-as-errors --package-path IntegrationTests/StandIns
library=$(swift build --show-bin-path)
stand_ins=$(swift build --package-path IntegrationTests/StandIns --show-bin-path)
out=.build/doc-examples
rm -rf $out && mkdir -p $out

for page in README.md docs/*.md; do
  file=$out/$(basename "$page" .md).swift
  awk -v page="$PWD/$page" '
    /^```/ && inside { inside = 0; next }
    inside { print }
    /^```swift$/ && previous != "<!-- not compiled -->" {
      inside = 1
      printf "#sourceLocation(file: \"%s\", line: %d)\n", page, NR + 1
    }
    NF { previous = $0 }' "$page" >"$file"
  [ -s "$file" ] || continue
  echo "$page"
  flags=(-swift-version 6 -parse-as-library -warnings-as-errors -module-name Example)
  if grep -qE '^import (ReMVVM)?(UIKit|SwiftUI)' "$file"; then
    swiftc "${flags[@]}" -I "$stand_ins/Modules" -Xfrontend -disable-cross-import-overlays -emit-sil -o /dev/null "$file"
  elif [ "$page" = README.md ]; then
    # The names come from the sources, because SwiftPM leaves the object of a renamed file behind.
    for module in ReMVVM{Base,Signals,Store,ViewModels,Navigation}; do
      find "Sources/$module" -name '*.swift' -printf "$library/$module.build/%f.o\0"
    done | xargs -0 swiftc "${flags[@]}" -I "$library/Modules" -o $out/readme "$file"
    diff <(sed -n 's|.*// Prints "\(.*\)"$|\1|p' "$file") <($out/readme)
  else
    swiftc "${flags[@]}" -I "$library/Modules" -emit-sil -o /dev/null "$file"
  fi
done

for test in $(grep '^|' docs/guarantees.md | cut -d'|' -f3 | grep -oE '`\w+`' | tr -d '`'); do
  grep -rq "func $test(" Tests || { echo "docs/guarantees.md names $test, which is not a test." >&2; exit 1; }
done
