#!/bin/bash
# The Swift here must not compile. This checks that it gives exactly the errors that its comments expect.
set -euo pipefail
cd "$(dirname "$0")/../.."
swift build -Xswiftc -warnings-as-errors
swiftc -frontend -typecheck -verify -verify-ignore-unrelated -swift-version 6 -module-name CompilerMessages \
  -I "$(swift build --show-bin-path)/Modules" IntegrationTests/CompilerMessages/*.swift
