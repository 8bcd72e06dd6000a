#!/bin/bash
# Runs the whole suite under the address and leak sanitizers, and the tests that use threads under the thread sanitizer.
# XCTest is switched off because it leaks by itself. The thread sanitizer gets only those tests because it does not
# understand continuations that are resumed from a Dispatch queue, and reports races that are not there.
# A test whose closure captures a suite that owns a root lifetime must end that lifetime, or it shows here as a leak.
set -euo pipefail
cd "$(dirname "$0")/.."
# Swift's crash handler reads memory that the sanitizer guards, and then hangs.
export SWIFT_BACKTRACE=enable=no
export LSAN_OPTIONS="suppressions='$PWD/Scripts/known-leaks.txt'"
address=(swift test --disable-xctest --sanitize=address --scratch-path .build/address)
# These exit with a store alive. The leak sanitizer cannot follow the tagged pointers in its enums, such as `Data`.
exiting='DiskFaultTests|WhenTheAppGoes|CrashLoopTests'
"${address[@]}" --skip "$exiting"
ASAN_OPTIONS=detect_leaks=0 "${address[@]}" --filter "$exiting"
swift test --disable-xctest --sanitize=thread --scratch-path .build/thread --filter '[Tt]hread|aLaunchDecodesEachRowOnce|eachRowKeepsItsOwnDefaults'
