/// Weak references to the screens, coordinators and view models that a navigator has built, shown or not, for leak checks.
@MainActor package final class BuiltObjects {
  private struct Record {
    weak var object: AnyObject?
    weak var entry: LiveEntry?
    let route: any Route.Type
    /// That of the flow or the context which built it.
    let scope: Scope

    /// A screen whose lifetime was ended by hand keeps its models for as long as it is shown.
    @MainActor var isOpen: Bool { !scope.isEnded || entry?.screen?.lifetime.scope === scope }
  }

  private var records: [Record] = []

  func add(_ built: Any, for entry: LiveEntry, in lifetime: Lifetime) {
    guard let object = classInstance(built) else { return }
    if records.count == records.capacity {
      records.removeAll { $0.object == nil }
      records.reserveCapacity(2 * records.count)
    }
    records.append(Record(object: object, entry: entry, route: entry.routeType, scope: lifetime.scope))
  }

  /// Names each object that is still alive although its context has ended, once. It skips those that an open one shares.
  package static func takeSurvivors(of windows: [BuiltObjects]) -> [String] {
    let records = windows.flatMap(\.records)
    for window in windows { window.records.removeAll { !$0.isOpen } }
    var seen = Set(records.filter(\.isOpen).compactMap { $0.object.map(ObjectIdentifier.init) })
    return records.compactMap { record in
      guard let object = record.object, seen.insert(ObjectIdentifier(object)).inserted else { return nil }
      return "The \(type(of: object)) of \(record.route)"
    }
  }
}
