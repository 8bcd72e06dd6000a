import Testing
import UIKit

/// Holds every suite, so that no two tests use the screen at once.
@Suite(.serialized) struct Assumptions {}

extension Trait where Self == ConditionTrait {
  static var onPad: ConditionTrait { .enabled("It needs an iPad.") { await isPad() } }
  static var onPhone: ConditionTrait { .disabled("It needs an iPhone.") { await isPad() } }
}

@MainActor private func isPad() -> Bool { UIDevice.current.userInterfaceIdiom == .pad }

/// Lets the main run loop turn until `condition` holds. At the deadline it fails the test, and throws.
///
/// It suspends between checks. A run loop that is nested in a test would run none of the main actor's tasks.
@MainActor func waitUntil(
  _ description: String, sourceLocation: SourceLocation = #_sourceLocation, _ condition: () -> Bool
) async throws {
  let deadline = ContinuousClock.now + .seconds(20)
  var isMet = condition()
  while !isMet, ContinuousClock.now < deadline {
    try await Task.sleep(for: .milliseconds(10))
    isMet = condition()
  }
  try #require(isMet, "Timed out waiting until \(description).", sourceLocation: sourceLocation)
}
