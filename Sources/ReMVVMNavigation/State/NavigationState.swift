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
  /// The alerts. The first is shown and the rest wait.
  public internal(set) var alerts: [AlertRequest] = []
  /// The link that cannot open yet, because its tab does not exist or a screen that vetoed it is still open.
  public internal(set) var waitingLink: Link?
  /// The link that opened last.
  var openedLink: Link?

  package init(roots: [Stack], hasTabs: Bool, selectedIndex: Int, modals: [Modal] = []) {
    self.roots = roots
    self.hasTabs = hasTabs
    self.selectedIndex = selectedIndex
    for modal in modals { present(modal, from: topStack.top.id) }
  }

  /// One stack that holds `route`.
  @MainActor public static func stack(_ route: any Route) -> NavigationState {
    NavigationState(roots: [Stack([Entry(route)])], hasTabs: false, selectedIndex: 0)
  }

  /// A tab for each of `routes`. A tab is identified by its first route. By default the first tab is selected.
  @MainActor public static func tabs(
    _ routes: [any Route], selected: (any Route)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) -> NavigationState {
    let site = CallSite(fileID, line)
    if routes.isEmpty { Misuse.stop("There are no tabs to show.", remedy: "Give at least one route.", at: site) }
    var state = NavigationState(roots: routes.map { Stack([Entry($0)]) }, hasTabs: true, selectedIndex: 0)
    if let selected { state.selectedIndex = state.indexOfRoot(selected, orReportAt: site) ?? 0 }
    return state
  }

  /// A copy with the same routes and new ids, so that its entries are not mistaken for ones that have ended.
  @MainActor func renewed() -> NavigationState {
    func renewed(_ stack: Stack) -> Stack { Stack(stack.entries.map { Entry($0.route) }) }
    return NavigationState(
      roots: roots.map(renewed), hasTabs: hasTabs, selectedIndex: selectedIndex,
      modals: modals.map { Modal(renewed($0.stack), as: $0.style) })
  }

  /// The stack that the user sees: the highest modal's, or else the selected root.
  public var topStack: Stack { modals.last?.stack ?? roots[selectedIndex] }

  /// Every entry: those of each root, then those of each modal.
  public var entries: [Entry] { stacks.flatMap(\.entries) }
}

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

    /// Makes an entry with a new identity.
    @MainActor public init(_ route: any Route) {
      self.init(route, isAwaited: false)
    }

    @MainActor init(_ route: any Route, isAwaited: Bool) {
      id = NavigationID()
      self.route = route
      self.isAwaited = isAwaited
    }

    /// Compares ids and vetoes. An entry's route never changes, so equal ids imply equal routes.
    public static func == (left: Entry, right: Entry) -> Bool {
      left.id == right.id && left.vetoesDismissal == right.vetoesDismissal
    }
  }

  /// Screens that were pushed over one another. It is never empty.
  public struct Stack: Identifiable, Equatable {
    /// Its identity, which stays the same when its entries change.
    public let id: NavigationID
    /// Its entries, from the bottom up.
    public internal(set) var entries: [Entry]

    @MainActor package init(_ entries: [Entry]) {
      id = NavigationID()
      self.entries = entries
    }

    /// Its topmost entry.
    public var top: Entry { entries[entries.count - 1] }
  }

  /// A stack that is presented above the root and all earlier modals.
  public struct Modal: Equatable {
    /// Its screens.
    public internal(set) var stack: Stack
    /// How it is presented.
    public let style: ModalStyle
    /// The entry that presented it. The modal closes when that entry does.
    var presenter: NavigationID?

    /// Makes a modal whose stack starts with `entry`.
    @MainActor public init(_ entry: Entry, as style: ModalStyle) {
      self.init(Stack([entry]), as: style)
    }

    package init(_ stack: Stack, as style: ModalStyle) {
      self.stack = stack
      self.style = style
    }
  }

  /// One request to open a ``Destination``.
  public struct Link: Identifiable, Equatable {
    /// Its identity.
    public let id: NavigationID
    /// Where it leads.
    public let destination: Destination
    let entries: [Entry]
    let modal: Modal?
    /// The entry that vetoed the link. The link waits until that entry has closed, not merely until its veto is
    /// cleared, which can happen in the middle of an edit, as when the user empties a text field.
    var heldBy: NavigationID?

    @MainActor init(to destination: Destination) {
      id = NavigationID()
      self.destination = destination
      entries = ([destination.root] + destination.path).map(Entry.init)
      modal = destination.modal.map { Modal(Entry($0), as: destination.style) }
    }

    /// Compares ids. A link's destination never changes, so equal ids imply equal destinations.
    public static func == (left: Link, right: Link) -> Bool { left.id == right.id }
  }
}

/// How a modal covers what is under it.
public enum ModalStyle: Sendable {
  /// A sheet, which the user can swipe away.
  case sheet
  /// The whole window.
  case fullScreen
}
