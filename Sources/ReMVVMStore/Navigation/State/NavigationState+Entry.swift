extension NavigationState {
  /// One screen's place in the navigation.
  public struct Entry: Identifiable, Equatable {
    /// Its identity.
    public let id: NavigationID
    /// What it shows.
    public let route: any Route
    /// Whether a caller awaits its answer.
    public let isAwaited: Bool
    /// Whether the user and deep links are prevented from closing it.
    public internal(set) var vetoesDismissal = false
    /// Its column, or `nil` outside a split view. In a request to push, it is the column to show the screen in.
    public package(set) var column: SplitColumn?

    /// The flows whose first screen has gone, and that now start at this one, from the outermost in. They count as lying
    /// just under it: they are found at its position, and end with it.
    package var flows: [Entry] = []
    var isAnimated = true
    /// In a new stack, whether it stands for an entry that the old one has. If that has ended since, it is left out.
    var isKept = false
    /// In a request to push, the vetoes that the user has been asked about already.
    var overriddenVetoes: Set<NavigationID> = []

    /// Makes an entry with a new identity.
    @MainActor public init(_ route: any Route) {
      self.init(route, isAwaited: false)
    }

    @MainActor init(_ route: any Route, isAwaited: Bool = false, column: SplitColumn? = nil) {
      id = NavigationID()
      self.route = route
      self.isAwaited = isAwaited
      self.column = column
    }

    /// Compares ids and vetoes. An entry's route never changes, so equal ids imply equal routes.
    public static func == (left: Entry, right: Entry) -> Bool {
      left.id == right.id && left.vetoesDismissal == right.vetoesDismissal && left.flows == right.flows
    }

    /// The route that it was opened by, or that the flow was which it carries on.
    package var firstRoute: any Route { flows.first?.route ?? route }

    func isOrCarries(_ id: NavigationID) -> Bool {
      self.id == id || (!flows.isEmpty && flows.contains { $0.id == id })
    }

    /// A copy with the same routes and new ids.
    @MainActor func renewed() -> Entry {
      var entry = Entry(route, column: column)
      entry.flows = flows.map { Entry($0.route) }
      return entry
    }
  }
}
