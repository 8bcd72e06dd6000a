#!/bin/bash
# Compiles the Swift in the README and the manual, and checks that the guarantees name real tests. The pages that a
# newcomer copies from are also run, in each language mode that apps use.
# The examples in doc comments are type-checked by check-comment-examples.py.
# The blocks of one page are joined into one file. A block after the line <!-- not compiled --> is left out.
set -euo pipefail
cd "$(dirname "$0")/.."
swift build -Xswiftc -warnings-as-errors
swift build -Xswiftc -warnings-as-errors --package-path IntegrationTests/StandIns
library=$(swift build --show-bin-path)
stand_ins=$(swift build --package-path IntegrationTests/StandIns --show-bin-path)
out=.build/doc-examples
rm -rf $out && mkdir -p $out

# usage: run_in_each_mode FILE
# A page with tests runs those. Any other has a `@main`, and must print what its comments say.
run_in_each_mode() {
  local file=$1 objects mode
  # The names come from the sources, because SwiftPM leaves the object of a renamed file behind.
  mapfile -t objects < <(
    for folder in Sources/ReMVVM{,Signals,Lists,Store,Testing,SwiftUI} \
      IntegrationTests/StandIns/Sources/{UIKit,SwiftUI}; do
      find "$folder" -name '*.swift' -printf "$stand_ins/${folder##*/}.build/%f.o\n"
    done
  )
  grep -q '^@main' "$file" ||
    echo '@main enum Tests { static func main() async { await Testing.__swiftPMEntryPoint() as Never } }' >>"$file"
  for mode in '6' '5' '6 -default-isolation MainActor -enable-upcoming-feature NonisolatedNonsendingByDefault'; do
    swiftc "${flags[@]}" "${with_stand_ins[@]}" -swift-version $mode -o $out/example "$file" "${objects[@]}"
    if grep -q '@Test' "$file"; then
      $out/example >$out/log 2>&1 || { cat $out/log >&2; exit 1; }
    else
      diff <(sed -n 's|.*// Prints "\(.*\)"$|\1|p' "$file") <($out/example)
    fi
  done
}

flags=(-parse-as-library -warnings-as-errors -module-name Example -I Sources/ReMVVMCSQLite)
with_stand_ins=(-I "$stand_ins/Modules" -Xfrontend -disable-cross-import-overlays)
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
  if [[ $page =~ ^(README|docs/first-app|docs/screens)\.md$ ]]; then
    run_in_each_mode "$file"
  elif grep -qE '^import (ReMVVM)?(UIKit|SwiftUI|Combine)' "$file"; then
    swiftc "${flags[@]}" "${with_stand_ins[@]}" -swift-version 6 -emit-sil -o /dev/null "$file"
  else
    swiftc "${flags[@]}" -I "$library/Modules" -swift-version 6 -emit-sil -o /dev/null "$file"
  fi
done

Scripts/check-comment-examples.py -I Sources/ReMVVMCSQLite "${with_stand_ins[@]}"

for test in $(grep '^|' docs/guarantees.md | cut -d'|' -f3 | grep -oE '`\w+`' | tr -d '`'); do
  grep -rq "func $test(" Tests || { echo "docs/guarantees.md names $test, which is not a test." >&2; exit 1; }
done
