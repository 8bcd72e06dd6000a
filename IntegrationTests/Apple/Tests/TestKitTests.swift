// This file does not import Swift Testing, as an app's XCTest files do not.
import ReMVVMTesting
import XCTest

final class TestKitTests: XCTestCase {
  @MainActor func testTheKitFailsAnXCTestAtTheCallersLine() {
    let options = XCTExpectedFailure.Options()
    let line = #line + 2
    options.issueMatcher = { $0.sourceCodeContext.location?.lineNumber == line }
    XCTExpectFailure("There is no manual clock.", options: options) { _ = ManualClock.ofTest() }
  }
}
