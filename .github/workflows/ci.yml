name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: swift:6.3-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          # The API check builds the released commit.
          fetch-depth: 0
      - name: Let git read the checkout, which belongs to the runner's user and not to the container's
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  macos:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Test the library
        run: swift test
      - name: Test Stargazer
        run: swift test --package-path Examples/Stargazer
      - name: Test Mailroom
        run: swift test --package-path Examples/Mailroom
      - name: Build the SwiftUI front end
        run: swift build --package-path Examples/StargazerSwiftUI

  ios:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Build the adapters and both front ends
        run: |
          for name in StargazerUIKit StargazerSwiftUI; do
            (cd "Examples/$name" && xcodebuild build -quiet -scheme "$name" \
              -destination 'generic/platform=iOS Simulator' CODE_SIGNING_ALLOWED=NO)
          done
      - name: Leave out the files with exit tests, which iOS cannot compile
        run: grep -rl --include='*.swift' processExitsWith Tests | xargs rm
      - name: Test the library
        run: xcodebuild test -quiet -scheme ReMVVM-Package -destination 'platform=iOS Simulator,name=iPhone 17'
