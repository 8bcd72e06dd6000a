import Observation
import ReMVVM
import TestSupport

struct User: Equatable {
  var name = "Ada"
  var age = 36
}

struct Row: Identifiable, Equatable {
  let id: Int
  var likes = 0
}

struct Model {
  var user = User()
  var count = 0
  var rows = Entities<Row>()
  var canary: Canary?
}

/// Reads once under Observation, as a SwiftUI view does when it is drawn.
@MainActor final class Reader {
  private(set) var isInvalidated = false

  init(_ read: () -> Void) {
    withObservationTracking(read) { MainActor.assumeIsolated { self.isInvalidated = true } }
  }
}

/// A value that counts how often it, or any copy, is compared.
struct Counted: Equatable {
  final class Tally {
    var comparisons = 0
  }

  var number = 0
  let tally = Tally()

  static func == (lhs: Counted, rhs: Counted) -> Bool {
    lhs.tally.comparisons += 1
    return lhs.number == rhs.number
  }
}

/// Lets the clean-ups of freed stores and signals run.
@MainActor func nextTurn() async {
  await Task { @MainActor in }.value
}
