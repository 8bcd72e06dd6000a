#!/bin/bash
# Type-checks the core and the Combine bridge as if for iOS 17, tvOS 17 and watchOS 10, and the adapters as
# if for iOS 17, so that Linux enforces Apple's availability rules. It works on retargeted copies of the toolchain's own
# module interfaces, so `Int` has 64 bits throughout. It is a lint, not a build for those systems.
# The standard library's interface does not compile for visionOS here. Its version 1 corresponds to iOS 17.
set -euo pipefail
cd "$(dirname "$0")/.."
toolchain=$(dirname "$(readlink -f "$(command -v swiftc)")")/../lib/swift
core=(ReMVVMSignals ReMVVMLists ReMVVMStore ReMVVM)

# usage: module_triple [-target TRIPLE]
# Prints the name of a target's files in a .swiftmodule folder.
module_triple() { swiftc -print-target-info "$@" | sed -n 's/.*"moduleTriple": "\(.*\)",/\1/p' | head -1; }
linux=$(module_triple)

# usage: use_system NAME FLOOR INTERFACE_VERSION
# Makes the standard library's interfaces for a system, and has `check` use them.
use_system() {
  local simulator arch module interface
  # The interfaces hold code for the toolchain's processor, so the simulator gets the same one, as Apple spells it.
  simulator=$(module_triple -target "${linux%%-*}-apple-$1$2-simulator")
  arch=${simulator%%-*}
  out=.build/ios-floor/$1 target=$arch-apple-$1$2-simulator

  for module in Swift _Concurrency Observation Synchronization; do
    interface=$out/$module.swiftmodule/$simulator.swiftinterface
    [ -f "$interface" ] && continue
    mkdir -p "${interface%/*}"
    sed -E \
      -e "/^\/\/ swift-module-flags:/s/-target [^ ]+/-target $arch-apple-$1$3-simulator/" \
      -e '/^\/\/ swift-module-flags:/s/ -(library-level|target-min-inlining-version) [a-z]+//g' \
      -e 's/@backDeployed\([^)]*\)//' -e '/^import Glibc/d' -e 's/_swift_stdlib_gettid\(\)/UInt32(0)/' \
      "$toolchain/linux/$module.swiftmodule/$linux.swiftinterface" >"$interface"
  done
}

# usage: check FOLDER PACKAGE SWIFT_VERSION
check() {
  find "$1" -name '*.swift' -print0 | xargs -0 swiftc -O -wmo -emit-module -warnings-as-errors \
    -module-name "${1##*/}" -emit-module-path "$out/${1##*/}.swiftmodule" -package-name "$2" -swift-version "$3" \
    -target "$target" -I "$out" -I "$toolchain/shims" \
    -module-cache-path "$out/cache" -plugin-path "$toolchain/host/plugins" \
    -Xfrontend -disable-objc-interop -Xfrontend -disable-implicit-string-processing-module-import
}

# usage: check_portable NAME FLOOR INTERFACE_VERSION
check_portable() {
  local module
  echo "$1 $2"
  use_system "$@"
  check Scripts/ios-floor/Dispatch apple 6
  check Scripts/ios-floor/os apple 6
  for module in "${core[@]}"; do check "Sources/$module" remvvm 6; done
  check IntegrationTests/StandIns/Sources/Combine apple 6
  check Sources/ReMVVMCombine remvvm 6
}

for module in "${core[@]}"; do
  if grep -rnE '^\s*#if .*(os|canImport)\(' "Sources/$module" --include='*.swift' --exclude=SystemLog.swift; then
    echo "$module must be the same code on every platform." >&2
    exit 1
  fi
done

check_portable tvos 17.0 18.0
check_portable watchos 10.0 11.0
check_portable ios 17.0 18.0

# The stand-ins are in another package, as Apple's frameworks are, so an adapter cannot reach their test hooks.
check IntegrationTests/StandIns/Sources/UIKit apple 6
check IntegrationTests/StandIns/Sources/SwiftUI apple 5
check Sources/ReMVVMUIKit remvvm 6
check Sources/ReMVVMSwiftUI remvvm 6
echo "Nothing newer than those systems is used, as far as the standard library and the stand-ins can tell."
