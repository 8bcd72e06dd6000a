/// Everything that a window shows, as a value: a root stack or tabs, a chain of modals, and a queue of alerts.
public struct NavigationState: Equatable {
  /// The stack of each tab, or the one root stack.
  public internal(set) var roots: [Stack]
  /// Whether the roots are shown as tabs.
  public internal(set) var hasTabs: Bool
  /// The position in ``roots`` of the selected tab.
  public internal(set) var selectedIndex: Int
  /// The modals, from the lowest up.
  public internal(set) var modals: [Modal] = []
  /// The alerts. One is shown, and the rest wait.
  public internal(set) var alerts: [AlertRequest] = []
  /// The link that cannot open yet, as before a login, or while a screen that vetoed it is still open.
  public internal(set) var waitingLink: Link?
  var restoration: Restoration?
  /// Whether its window was opened for one route, and closes with it. A host can then give it that screen's title and size.
  public internal(set) var isForOneRoute: Bool = false

  package init(roots: [Stack], hasTabs: Bool = false, selectedIndex: Int = 0, modals: [Modal] = []) {
    self.roots = roots
    self.hasTabs = hasTabs
    self.selectedIndex = selectedIndex
    self.modals = modals
  }

  /// One stack that holds `route`, or a split view if that is a ``SplitRoute``.
  public static func stack(_ route: any Route) -> NavigationState {
    NavigationState(roots: [Stack(root: [Entry(route)])])
  }

  /// A tab for each of `routes`. A tab is identified by its first route. By default the first tab is selected.
  @MainActor public static func tabs(
    _ routes: [any Route], selected: (any Route)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) -> NavigationState {
    let site = CallSite(fileID, line)
    if routes.isEmpty { Misuse.stop("There are no tabs to show.", remedy: "Give at least one route.", at: site) }
    var state = NavigationState(roots: routes.map { Stack(root: [Entry($0)]) }, hasTabs: true)
    guard let selected else { return state }
    if let index = state.indexOfRoot(selected) { state.selectedIndex = index } else { reportNoTab(selected, at: site) }
    return state
  }

  @MainActor static func reportNoTab(_ route: any Route, at site: CallSite) {
    Misuse.report("There is no tab for \(route).", remedy: "Name a tab by the first route of its stack.", at: site)
  }

  /// A copy with the same routes and new ids, so that its entries are not mistaken for ones that have ended.
  func renewed() -> NavigationState {
    func renewed(_ stack: Stack) -> Stack { Stack(stack.entries.map { $0.renewed() }, columns: stack.columns) }
    var new = NavigationState(roots: roots.map(renewed), hasTabs: hasTabs, selectedIndex: selectedIndex)
    for modal in modals where modal.layer == .screens {
      new.modals.append(
        Modal(stack: renewed(modal.stack), presentation: modal.presentation, presenter: new.topStack.top.id))
    }
    return new
  }

  /// The stack that the user sees: the highest modal's, or else the selected root.
  public var topStack: Stack { modals.last?.stack ?? roots[selectedIndex] }

  /// Whether the screen of a ``LockRoute`` covers the window.
  public var isLocked: Bool { modals.last?.layer == .lock }

  /// The alert that the user sees: the first, unless a lock covers its screen.
  package var shownAlert: AlertRequest? { alerts.first { !isLocked || layer(of: $0.owner) == .lock } }

  /// Every entry: those of each root, then those of each modal.
  public var entries: [Entry] { stacks.dropFirst().reduce(into: roots[0].entries) { $0 += $1.entries } }
}

extension NavigationState {
  /// A stack that is presented above the root and all earlier modals.
  public struct Modal: Equatable {
    /// Its screens.
    public internal(set) var stack: Stack
    /// How it is presented.
    public let presentation: Presentation
    /// The entry that presented it, and that it closes with. It has none if it is the window's, or has outlived that entry.
    package var presenter: NavigationID?
    package var layer: Layer = .screens
    /// For one of the window's own screens, the request in `WindowScreens` that it shows.
    var request: NavigationID?

    package init(stack: Stack, presentation: Presentation, presenter: NavigationID?) {
      self.stack = stack
      self.presentation = presentation
      self.presenter = presenter
    }
  }

  /// The modals are sorted by layer. What a screen presents is in its own layer, and covers nothing but that.
  package enum Layer: Comparable {
    case screens
    case window
    case lock
  }

  /// One request to open a ``Destination``.
  public struct Link: Identifiable, Equatable {
    /// Its identity.
    public let id: NavigationID = NavigationID()
    /// Where it leads.
    public let destination: Destination
    /// The entry that vetoed the link. The link waits until that entry has closed, not merely until its veto is
    /// cleared, which can happen in the middle of an edit, as when the user empties a text field.
    var heldBy: NavigationID?
    /// Whether it names an account that was not in use when it came. It outlasts the one that was.
    var isForAnotherAccount: Bool = false
    /// The destination's action, until it has been dispatched.
    var action: (any StoreAction)?

    init(to destination: Destination) {
      self.destination = destination
      action = destination.action
    }

    /// Compares ids. A link's destination never changes, so equal ids imply equal destinations.
    public static func == (left: Link, right: Link) -> Bool { left.id == right.id }
  }
}
