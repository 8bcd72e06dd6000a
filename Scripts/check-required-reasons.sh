#!/bin/bash
# Fails if a library module uses one of Apple's required-reason APIs. The App Store refuses an app that links one unless
# a privacy manifest gives a reason, and the library ships no manifest. The list is under NSPrivacyAccessedAPIType in
# Apple's documentation, and may grow.
set -euo pipefail
cd "$(dirname "$0")/.."

functions='stat|fstat|fstatat|lstat|getattrlist|getattrlistbulk|getattrlistat|fgetattrlist'
functions+='|statfs|statvfs|fstatfs|fstatvfs|mach_absolute_time'
# These match anywhere in a name, and in either case, to cover each key's property and its Objective-C spelling too.
names='creationDate|modificationDate|systemUptime|volumeAvailableCapacity|volumeTotalCapacity|systemFreeSize|systemSize'
names+='|activeInputModes|UserDefaults|AppStorage'

# The stand-ins' package has every module. With the flags of `make test-adapters`, SwiftPM reuses that build.
build=(swift build -Xswiftc -warnings-as-errors --package-path IntegrationTests/StandIns)
"${build[@]}"
bin=$("${build[@]}" --show-bin-path)

status=0
# usage: report PLACE TEXT FUNCTION_PATTERN
report() {
  local found
  found=$(grep -E "$3" <<<"$2" || true; grep -iE "$names" <<<"$2" || true)
  [ -n "$found" ] || return 0
  sed "s|^|$1: |" <<<"$found" >&2
  status=1
}

for folder in Sources/ReMVVM*; do
  # The names come from the sources, because SwiftPM leaves the object of a renamed file behind.
  while read -r file; do
    # The source shows code that only Apple's systems compile.
    code=$(grep -nvE '^\s*//' "$file" || true)
    report "$file" "$code" "\b($functions)\b"
    # The object shows calls that come from inlined code. Glibc has other spellings, such as `fstat64` and `__fxstat`.
    symbols=$(nm --undefined-only --format=just-symbols "$bin/${folder##*/}.build/${file##*/}.o")
    report "$file, compiled" "$symbols" "^(($functions)|__[fl]?xstat(at)?)(64)?$"
  done < <(find "$folder" -name '*.swift')
done

if [ $status = 0 ]; then
  echo "No required-reason API is used."
else
  echo "These are required-reason APIs. Use another call, or the module needs a privacy manifest." >&2
fi
exit $status
