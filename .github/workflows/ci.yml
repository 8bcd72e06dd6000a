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
          # `make test-released` reads the manual of the released commit.
          fetch-depth: 0
      - name: Let git read the checkout, which belongs to the runner's user and not to the container's
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The tests need Swift 6.3, so the oldest Swift builds everything else and runs the client programs.
  linux-oldest-swift:
    runs-on: ubuntu-24.04
    container: swift:6.2-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make libsqlite3-dev
      - run: swift build
      - run: swift build --package-path Examples/Stargazer
      - run: swift build --package-path Examples/Mailroom
      - name: Run the clients, allowing an older compiler's warnings
        run: make test-clients STRICT=

  apple:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Swift 6.2. This image is also the one with simulators from before iOS 26.
          - name: Xcode 26.0, iOS 18
            runner: macos-15
            xcode: Xcode_26.0
            ios: "18"
            stages: build assumptions
          - name: Xcode 26
            runner: macos-26
            xcode: Xcode
            stages: build library assumptions
          - name: Xcode 26, watchOS, tvOS and visionOS
            runner: macos-26
            xcode: Xcode
            stages: platforms
          - name: Xcode 27
            runner: xcode-27
            xcode: Xcode
            stages: build library assumptions platforms
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      DEVELOPER_DIR: /Applications/${{ matrix.xcode }}.app/Contents/Developer
      IOS: ${{ matrix.ios }}
      STAGES: ${{ matrix.stages }}
    steps:
      - uses: actions/checkout@v5
      - run: make test-apple
      - name: Keep the logs
        if: failure() || cancelled()
        uses: actions/upload-artifact@v6
        with:
          name: logs-${{ strategy.job-index }}
          path: .build/apple/*.log
          include-hidden-files: true
