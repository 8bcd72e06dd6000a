#!/bin/bash
# Checks ReMVVM with Xcode, and prints a verdict. A step that fails does not stop the others.
#
# usage: [IOS=18.5] run.sh [build] [library] [assumptions] [platforms]
#
# With no arguments it runs the first three. It is written for the Bash 3.2 of macOS.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit
out=$PWD/.build/apple
verdict=
status=0

stop() {
  echo "$1" >&2
  exit 2
}

# usage: step NAME FOLDER COMMAND...
step() {
  local name=$1 folder=$2 log
  log=$out/$(printf %s "$name" | tr -cs '[:alnum:]' -).log
  shift 2
  echo "$name..."
  if (cd "$folder" && "$@") >"$log" 2>&1; then
    verdict+="passed   $name"$'\n'
  else
    { grep -E 'error:|recorded an issue|uncaught exception' "$log" || tail -n 20 "$log"; } | awk '!seen[$0]++ && ++n <= 40'
    verdict+="FAILED   $name: see ${log#"$PWD"/}"$'\n'
    status=1
  fi
}

# usage: xcode_step NAME FOLDER ACTION SCHEME DESTINATION [OPTION...]
xcode_step() {
  local name=$1 folder=$2 action=$3 scheme=$4 destination=$5
  shift 5
  step "$name" "$folder" xcodebuild "$action" -scheme "$scheme" -destination "$destination" \
    -derivedDataPath "$out/DerivedData/$scheme" "$@"
}

# usage: simulator iPhone|iPad
# Prints the id and the iOS version of one that runs $IOS, or else the newest iOS that this Xcode has an SDK for.
simulator() {
  xcrun simctl list devices available |
    awk -v kind="$1" -v wanted="${IOS:-}" -v sdk="$(xcrun --sdk iphonesimulator --show-sdk-version)" '
      function number(version, parts) { split(version, parts, "."); return parts[1] * 100 + parts[2] }
      /^--/ { version = ($2 == "iOS") ? $3 : ""; next }
      version == "" || !index($0, kind) || !match($0, /[0-9A-F]+-[0-9A-F]+-[0-9A-F]+-[0-9A-F]+-[0-9A-F]+/) { next }
      wanted != "" && index(version ".", wanted ".") != 1 { next }
      wanted == "" && (number(version) < 1700 || number(version) > number(sdk)) { next }
      number(version) > best { best = number(version); found = substr($0, RSTART, RLENGTH) " " version }
      END { if (found == "") exit 1; print found }'
}

no_simulator() {
  stop "There is no $1 simulator with iOS ${IOS:-17 or later}. Add one in Xcode, or run: xcodebuild -downloadPlatform iOS"
}

build() {
  local name
  step "Build the library for macOS" . swift build
  for name in ReMVVMUIKit ReMVVMSwiftUI; do
    xcode_step "Build $name for iOS" . build "$name" 'generic/platform=iOS' CODE_SIGNING_ALLOWED=NO
  done
  step "Build MailroomSwiftUI for macOS" Examples/MailroomSwiftUI swift build
  for name in StargazerUIKit MailroomSwiftUI; do
    xcode_step "Build $name for iOS" "Examples/$name" build "$name" 'generic/platform=iOS Simulator' \
      CODE_SIGNING_ALLOWED=NO
  done
}

library() {
  local name
  # The tests use `weak let`, and exit tests that capture values.
  if swift --version 2>&1 | grep -qE 'Swift version 6\.2([^0-9]|$)'; then
    verdict+="skipped  The library's own tests, which need Swift 6.3"$'\n'
    return
  fi
  step "Test the library on macOS" . swift test
  for name in Stargazer Mailroom; do step "Test $name on macOS" "Examples/$name" swift test; done
  xcode_step "Test the library on iOS ${iphone#* }" . test ReMVVM-Package "platform=iOS Simulator,id=${iphone% *}"
}

assumptions() {
  xcode_step "Test the assumptions on an iPhone with iOS ${iphone#* }" IntegrationTests/Apple test Assumptions \
    "platform=iOS Simulator,id=${iphone% *}" -parallel-testing-enabled NO
  xcode_step "Test the assumptions on an iPad with iOS ${ipad#* }" IntegrationTests/Apple test Assumptions \
    "platform=iOS Simulator,id=${ipad% *}" -parallel-testing-enabled NO
}

platforms() {
  local platform name
  for platform in watchOS tvOS visionOS; do
    for name in ReMVVM ReMVVMCombine ReMVVMLinks ReMVVMSearch ReMVVMSQLite ReMVVMSync ReMVVMInspector ReMVVMUIKit ReMVVMSwiftUI; do
      # For a device, since `Int` has 32 bits on a watch and 64 in its simulator.
      xcode_step "Build $name for $platform" . build "$name" "generic/platform=$platform" CODE_SIGNING_ALLOWED=NO
    done
  done
}

[ $# -gt 0 ] || set -- build library assumptions
[ "$(uname)" = Darwin ] ||
  stop "This needs a Mac with Xcode 26 or later. On Linux, \`make test-adapters\` tests the adapters against stand-ins."
xcode=$(xcodebuild -version 2>/dev/null | awk '$1 == "Xcode" { print $2 }')
[ -n "$xcode" ] || stop "This needs Xcode, not only its command line tools. Select it with xcode-select or DEVELOPER_DIR."
[ "${xcode%%.*}" -ge 26 ] || stop "This needs Xcode 26 or later, and Xcode $xcode is selected."

for stage; do
  case $stage in
    build | platforms) ;;
    library) iphone=$(simulator iPhone) || no_simulator iPhone ;;
    assumptions)
      iphone=$(simulator iPhone) || no_simulator iPhone
      ipad=$(simulator iPad) || no_simulator iPad
      ;;
    *) stop "There is no stage named $stage. Choose from build, library, assumptions and platforms." ;;
  esac
done

mkdir -p "$out"
for stage; do
  case $stage in
    build) build ;;
    library) library ;;
    assumptions) assumptions ;;
    platforms) platforms ;;
  esac
done
printf '\nWith Xcode %s:\n%s' "$xcode" "$verdict"
exit "$status"
