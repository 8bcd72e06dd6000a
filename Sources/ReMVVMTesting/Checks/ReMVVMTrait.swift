import Testing

/// The trait behind `@Test(.remvvm)` and `@Suite(.remvvm)`.
public struct ReMVVMTrait: TestTrait, SuiteTrait, TestScoping {
  /// On a suite, it applies to each test within.
  public var isRecursive: Bool { true }

  /// Runs one test case on its own clock, and records each misuse as a test failure.
  @MainActor public func provideScope(
    for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
  ) async throws {
    try await ManualClock().run { _ in
      try await function()
    } reporting: {
      Issue.record("\($0)", sourceLocation: test.sourceLocation)
    }
  }
}

let manualClockAdvice = "Give the test the `.remvvm` trait or, under XCTest, use `withManualClock`."

/// Does for an XCTest method what the `.remvvm` trait does: `body` runs with a new ``ManualClock`` as `AppClock.current`,
/// and each `Misuse` fails the test.
///
///     @MainActor func testSearch() async {
///       await withManualClock { clock in await clock.advance(by: .seconds(1)) }
///     }
@MainActor public func withManualClock(
  file: StaticString = #filePath, line: UInt = #line, _ body: @MainActor (ManualClock) async throws -> Void
) async rethrows {
  try await ManualClock().run(body) { fail("\($0)", at: CallSite(file, line)) }
}

extension Trait where Self == ReMVVMTrait {
  /// Gives each test case its own ``ManualClock`` as `AppClock.current`, and makes each `Misuse` fail the test.
  ///
  ///     @MainActor @Test(.remvvm) func searchWaitsForAPause() async {
  ///       let viewModel = SearchViewModel()
  ///       await ManualClock.ofTest().advance(by: .seconds(1))
  ///     }
  public static var remvvm: ReMVVMTrait { ReMVVMTrait() }
}

extension ManualClock {
  /// Runs `body` with this as the current clock, and gives each misuse to `report`.
  func run(
    _ body: @MainActor (ManualClock) async throws -> Void, reporting report: @escaping @MainActor (Misuse) -> Void
  ) async rethrows {
    try await asCurrent { try await Misuse.reporting(to: report) { try await body(self) } }
  }

  /// The clock that the `.remvvm` trait gave this test. Without the trait, the test fails.
  public static func ofTest(file: StaticString = #filePath, line: UInt = #line) -> ManualClock {
    if !(current is ManualClock) {
      fail("This test has no manual clock. \(manualClockAdvice)", at: CallSite(file, line))
    }
    return currentOrNew
  }
}
