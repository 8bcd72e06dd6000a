#!/bin/bash
# The Swift here must not compile. This checks that it gives exactly the errors that its comments expect.
set -euo pipefail
cd "$(dirname "$0")/../.."
swift build -Xswiftc -warnings-as-errors
swiftc -frontend -typecheck -verify -verify-ignore-unrelated -swift-version 6 -module-name CompilerMessages \
  -I "$(swift build --show-bin-path)/Modules" IntegrationTests/CompilerMessages/*.swift

# Inside a macro's expansion the compiler gives many errors, with no line to expect them on. One must name the remedy.
for wrapper in '@Provided' '@Provided(key: "panel")'; do
  errors=$(swiftc -typecheck -swift-version 6 -I "$(swift build --show-bin-path)/Modules" - 2>&1 <<SWIFT || true
import Observation
import ReMVVM
@MainActor @Observable final class Model { $wrapper var panel: String? }
SWIFT
  )
  grep -q 'error: .*write `@ObservationIgnored @Provided`' <<<"$errors" || { echo "$wrapper: $errors" >&2; exit 1; }
done
