/// Weak references to the objects that a context and its children have built, for leak checks.
@MainActor package final class BuiltObjects {
  package struct Record {
    package weak var object: AnyObject?
    /// That of the context which built it.
    package let scope: Scope
  }

  package private(set) var records: [Record] = []
  private var countAfterPruning = 0

  func add(_ viewModel: Any, in lifetime: Lifetime) {
    guard type(of: viewModel) is AnyClass else { return }
    // A list may make and end a child context for every row.
    if records.count > 2 * countAfterPruning + 8 {
      records.removeAll { $0.object == nil }
      countAfterPruning = records.count
    }
    records.append(Record(object: viewModel as AnyObject, scope: lifetime.scope))
  }

  /// Forgets objects that a check has reported.
  package func remove(where isReported: (Record) -> Bool) {
    records.removeAll(where: isReported)
  }
}
