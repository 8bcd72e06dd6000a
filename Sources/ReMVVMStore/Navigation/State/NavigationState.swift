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
  /// Whether a modal that asks for a window gets one, and so stays out of this state.
  var canOpenWindows = false
  /// Whether its window was opened for one route, and closes with it. A host can then give it that screen's title and size.
  public internal(set) var isForOneRoute: Bool = false
  /// In a request for a new root, whether the tabs that the window has already stay as they are.
  var keepsTabs = false

  package init(roots: [Stack], hasTabs: Bool, selectedIndex: Int, modals: [Modal] = []) {
    self.roots = roots
    self.hasTabs = hasTabs
    self.selectedIndex = selectedIndex
    for modal in modals { present(modal, from: modal.presenter ?? topStack.top.id) }
  }

  /// One stack that holds `route`, or a split view if that is a ``SplitRoute``.
  @MainActor public static func stack(_ route: any Route) -> NavigationState {
    NavigationState(roots: [Stack(root: [Entry(route)])], hasTabs: false, selectedIndex: 0)
  }

  /// A tab for each of `routes`. A tab is identified by its first route. By default the first tab is selected.
  @MainActor public static func tabs(
    _ routes: [any Route], selected: (any Route)? = nil, fileID: StaticString = #fileID, line: UInt = #line
  ) -> NavigationState {
    let site = CallSite(fileID, line)
    if routes.isEmpty { Misuse.stop("There are no tabs to show.", remedy: "Give at least one route.", at: site) }
    var state = NavigationState(roots: routes.map { Stack(root: [Entry($0)]) }, hasTabs: true, selectedIndex: 0)
    if let selected { state.selectedIndex = state.indexOfRoot(selected, orReportAt: site) ?? 0 }
    return state
  }

  /// A copy with the same routes and new ids, so that its entries are not mistaken for ones that have ended.
  @MainActor func renewed() -> NavigationState {
    func renewed(_ stack: Stack) -> Stack { Stack(stack.entries.map { $0.renewed() }, columns: stack.columns) }
    return NavigationState(
      roots: roots.map(renewed), hasTabs: hasTabs, selectedIndex: selectedIndex,
      modals: modals.map { Modal(renewed($0.stack), as: $0.presentation) })
  }

  /// The same screens. A waiting link stays with the window that was asked to open it.
  func inNewWindow(canOpenWindows: Bool = false, isForOneRoute: Bool = false) -> NavigationState {
    var state = self
    (state.canOpenWindows, state.isForOneRoute) = (canOpenWindows, isForOneRoute)
    state.waitingLink?.isCopy = true
    if waitingLink?.heldBy == nil { state.waitingLink = nil }
    return state
  }

  /// The stack that the user sees: the highest modal's, or else the selected root.
  public var topStack: Stack { modals.last?.stack ?? roots[selectedIndex] }

  /// Every entry: those of each root, then those of each modal.
  public var entries: [Entry] { stacks.dropFirst().reduce(into: roots[0].entries) { $0 += $1.entries } }
}

extension NavigationState {
  /// A stack that is presented above the root and all earlier modals.
  public struct Modal: Equatable {
    /// Its screens.
    public internal(set) var stack: Stack
    /// How it is presented, as one of the basic styles.
    public let style: ModalStyle
    /// How it is presented.
    public internal(set) var presentation: Presentation
    /// The entry that presented it. The modal closes when that entry does.
    package var presenter: NavigationID?

    /// Makes a modal whose stack starts with `entry`.
    @MainActor public init(_ entry: Entry, as style: ModalStyle) {
      self.init(entry, as: Presentation(style))
    }

    /// Makes a modal whose stack starts with `entry`.
    @_disfavoredOverload  // `.sheet` and `.fullScreen` are also cases of `ModalStyle`.
    @MainActor public init(_ entry: Entry, as presentation: Presentation) {
      self.init(Stack([entry]), as: presentation)
    }

    package init(_ stack: Stack, as presentation: Presentation) {
      (self.stack, self.presentation, style) = (stack, presentation, presentation.style)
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
    /// Whether it came with the state of another window. It then never opens.
    var isCopy = false

    @MainActor init(to destination: Destination) {
      id = NavigationID()
      self.destination = destination
      entries = [Entry(destination.root)] + zip(destination.path, destination.columns).map { Entry($0, column: $1) }
      let modalEntries = destination.modalRoutes.map { Entry($0) }
      modal = modalEntries.isEmpty ? nil : Modal(Stack(modalEntries), as: destination.presentation)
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
