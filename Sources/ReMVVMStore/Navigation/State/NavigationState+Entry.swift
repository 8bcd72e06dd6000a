extension NavigationState {
  /// One screen's place in the navigation.
  public struct Entry: Identifiable, Equatable {
    /// Its identity.
    public let id: NavigationID = NavigationID()
    /// What it shows.
    public let route: any Route
    /// Its column, or `nil` outside a split view.
    public package(set) var column: SplitColumn?
    /// Whether a caller awaits its answer.
    package var isAwaited: Bool = false
    var isAnimated: Bool = true
    /// The flows whose first screen has gone, and that now start at this one, from the outermost in. They count as lying
    /// just under it: they are found at its position, and end with it.
    package var flows: [Entry] = []

    /// Compares ids. An entry's route never changes, so equal ids imply equal routes.
    public static func == (left: Entry, right: Entry) -> Bool { left.id == right.id && left.flows == right.flows }
  }
}

extension NavigationState.Entry {
  /// Makes an entry with a new identity.
  public init(_ route: any Route) {
    self.init(route: route)
  }

  /// The route that it was opened by, or that the flow was which it carries on.
  package var firstRoute: any Route { flows.first?.route ?? route }

  func isOrCarries(_ id: NavigationID) -> Bool {
    self.id == id || (!flows.isEmpty && flows.contains { $0.id == id })
  }

  /// A copy with the same routes and new ids.
  func renewed() -> Self { Self(route: route, column: column, flows: flows.map { Self($0.route) }) }

  /// What to dispatch for an answer that nobody awaits. See ``RestorableRoute``.
  func action(forUnclaimed answer: Any) -> (any StoreAction)? {
    func action<Restorable: RestorableRoute>(of route: Restorable) -> (any StoreAction)? {
      (answer as? Restorable.Answer).flatMap(route.action(forUnclaimed:))
    }
    return isAwaited ? nil : (route as? any RestorableRoute).flatMap { action(of: $0) }
  }
}
