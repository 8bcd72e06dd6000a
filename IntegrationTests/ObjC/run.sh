#!/bin/bash
# Compiles the UIKit adapter under Objective-C's rules, and then shows that mistakes planted in it are refused.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=IntegrationTests/ObjC
adapter=Sources/ReMVVMUIKit
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

# usage: compile MODULE FILE_OR_FOLDER FLAG...
compile() {
  find "$2" -name '*.swift' -print0 | xargs -0 swiftc -wmo -parse-as-library -swift-version 6 -warnings-as-errors \
    -module-name "$1" -I "$out" -I "$here/Headers" -module-cache-path "$out/cache" -diagnostic-style llvm \
    -Xfrontend -enable-objc-interop -Xcc -fobjc-runtime=ios-17 "${@:3}"
}

# usage: declare_module MODULE FILE_OR_FOLDER FLAG...
# Without function bodies a module takes under a second, so nothing is kept between runs.
declare_module() {
  compile "$@" -emit-module -emit-module-path "$out/$1.swiftmodule" \
    -Xfrontend -experimental-skip-all-function-bodies
}

# usage: check FOLDER
# It goes as far as SIL, because a type check alone reports neither data races nor incomplete initialisers.
check() {
  compile ReMVVMUIKit "$1" -package-name remvvm -emit-sil -o "$out/adapter.sil" || return 1
  # The compiler says nothing of an optional method whose name is far off. UIKit would just never call it.
  local hidden
  hidden=$(comm -23 <(sort "$here/optional-methods.txt") <(sed -n 's|^// @objc ||p' "$out/adapter.sil" | sort))
  [ -z "$hidden" ] && return
  sed "s|^|$here/optional-methods.txt: error: Objective-C cannot see |" <<<"$hidden" >&2
  return 1
}

# usage: refuse MISTAKE FILE SED_SCRIPT ERROR
refuse() {
  rm -rf "$out/planted"
  cp -R "$adapter" "$out/planted"
  sed -E "$3" "$adapter/$2" >"$out/planted/$2"
  if cmp -s "$adapter/$2" "$out/planted/$2"; then
    echo "Cannot plant $1: $2 has changed. Update $here/mistakes.sh." >&2
    exit 1
  fi
  if check "$out/planted" 2>"$out/errors" || ! grep ': error: ' "$out/errors" | grep -F -- "$4" >/dev/null; then
    cat "$out/errors" >&2
    echo "For $1, expected the error: $4" >&2
    exit 1
  fi
  echo "Refused $1."
}

for module in ObjectiveC CoreFoundation Foundation UIKit; do
  declare_module "$module" "$here/Overlays/$module.swift"
done
for module in ReMVVMSignals ReMVVMLists ReMVVMStore ReMVVM; do
  declare_module "$module" "Sources/$module" -package-name remvvm
done

check "$adapter"
echo "The UIKit adapter compiles under Objective-C's rules."
source "$here/mistakes.sh"
