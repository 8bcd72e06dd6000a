# Extracts and compiles the Swift in a page of the manual. Source it from the repository's root, which builds the library.
# shellcheck shell=bash
swift build -Xswiftc -warnings-as-errors
swift build -Xswiftc -warnings-as-errors --package-path IntegrationTests/StandIns
library=$(swift build --show-bin-path)
stand_ins=$(swift build --package-path IntegrationTests/StandIns --show-bin-path)

example_flags=(-parse-as-library -module-name Example -I Sources/ReMVVMCSQLite)
with_stand_ins=(-I "$stand_ins/Modules" -Xfrontend -disable-cross-import-overlays)
# What may follow -swift-version, for each language mode that apps use.
language_modes=('6' '5' '6 -default-isolation MainActor -enable-upcoming-feature NonisolatedNonsendingByDefault')

# usage: is_for_newcomers PAGE
# A newcomer copies from these pages, so they must work in every language mode.
is_for_newcomers() { [[ $1 =~ ^(README|docs/(first-app|screens|lists|navigation|saved-state|testing|offline-changes))\.md$ ]]; }

# usage: extract_examples NAME <PAGE >FILE
# Joins a page's Swift blocks, but for any after the line <!-- not compiled -->. Errors give NAME and the page's line.
extract_examples() {
  awk -v name="$1" '
    /^```/ && inside { inside = 0; next }
    inside { print }
    /^```swift$/ && previous != "<!-- not compiled -->" {
      inside = 1
      printf "#sourceLocation(file: \"%s\", line: %d)\n", name, NR + 1
    }
    NF { previous = $0 }'
}

# usage: compile_examples FILE MODE [SWIFTC_FLAG...]
compile_examples() {
  local file=$1 mode=$2 modules=(-I "$library/Modules")
  if grep -qE '^import (ReMVVM)?(UIKit|SwiftUI|Combine)' "$file"; then modules=("${with_stand_ins[@]}"); fi
  # Type checking alone would miss data races and properties that are never set.
  swiftc "${example_flags[@]}" "${modules[@]}" -swift-version $mode "${@:3}" -emit-sil -o /dev/null "$file"
}
