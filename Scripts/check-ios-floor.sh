#!/bin/bash
# Type-checks the first seven modules and the adapters as if for iOS 17, so that Linux enforces Apple's availability rules.
# It works on retargeted copies of the toolchain's own module interfaces. It is a lint, not an iOS build.
set -euo pipefail
cd "$(dirname "$0")/.."
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")/../lib/swift
out=.build/ios-floor

# usage: module_triple [-target TRIPLE]
# Prints the name of a target's files in a .swiftmodule folder.
module_triple() { swiftc -print-target-info "$@" | sed -n 's/.*"moduleTriple": "\(.*\)",/\1/p' | head -1; }
# The interfaces hold code for the toolchain's processor, so the simulator gets the same one, as Apple spells it.
linux=$(module_triple)
simulator=$(module_triple -target "${linux%%-*}-apple-ios17.0-simulator")
arch=${simulator%%-*}

for module in Swift _Concurrency Observation Synchronization; do
  interface=$out/$module.swiftmodule/$simulator.swiftinterface
  [ -f "$interface" ] && continue
  mkdir -p "${interface%/*}"
  sed -E \
    -e "/^\/\/ swift-module-flags:/s/-target [^ ]+/-target $arch-apple-ios18.0-simulator/" \
    -e '/^\/\/ swift-module-flags:/s/ -(library-level|target-min-inlining-version) [a-z]+//g' \
    -e 's/@backDeployed\([^)]*\)//' -e '/^import Glibc/d' -e 's/_swift_stdlib_gettid\(\)/UInt32(0)/' \
    "$toolchain/linux/$module.swiftmodule/$linux.swiftinterface" >"$interface"
done

# usage: check FOLDER PACKAGE SWIFT_VERSION
check() {
  find "$1" -name '*.swift' -print0 | xargs -0 swiftc -O -wmo -emit-module -warnings-as-errors \
    -module-name "${1##*/}" -emit-module-path "$out/${1##*/}.swiftmodule" -package-name "$2" -swift-version "$3" \
    -target "$arch-apple-ios17.0-simulator" -I "$out" -I "$toolchain/shims" \
    -module-cache-path "$out/cache" -plugin-path "$toolchain/host/plugins" \
    -Xfrontend -disable-objc-interop -Xfrontend -disable-implicit-string-processing-module-import
}

check Scripts/ios-floor/Dispatch apple 6
for module in ReMVVMBase ReMVVMSignals ReMVVMLists ReMVVMStore ReMVVMViewModels ReMVVMNavigation ReMVVM; do
  if grep -rnE '^\s*#if .*(os|canImport)\(' "Sources/$module" --include='*.swift'; then
    echo "$module must be the same code on every platform." >&2
    exit 1
  fi
  check "Sources/$module" remvvm 6
done

# The stand-ins are in another package, as Apple's frameworks are, so an adapter cannot reach their test hooks.
check IntegrationTests/StandIns/Sources/UIKit apple 6
check IntegrationTests/StandIns/Sources/SwiftUI apple 5
check Sources/ReMVVMUIKit remvvm 6
check Sources/ReMVVMSwiftUI remvvm 6
echo "Nothing newer than iOS 17 is used, as far as the standard library and the stand-ins can tell."
