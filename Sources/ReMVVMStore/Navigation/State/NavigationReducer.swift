/// What reducing an action leaves for the navigator to do, besides showing the new state.
enum NavigationOutcome {
  case ignored(IgnoredRequest.Reason)
  case unknownTab(any Route)
  /// The screen is to be asked, and `proceed` sent if the user agrees.
  case vetoed(Veto, proceed: NavigationAction)
  case linkVetoed(Veto, link: NavigationID)
  case opensWindow([NavigationState.Entry])
  case closesWindow
  /// An action for the app's store.
  case dispatches(any StoreAction)
}

/// The rules of navigation. They turn a state and an action into the next state and the outcomes, and do nothing else.
///
/// Closing an entry closes all that is above it. A flow therefore needs no record of its own: it is an entry and the
/// screens above it. An entry can also be taken out from under others, and a flow then moves to the next screen.
@MainActor struct NavigationReducer {
  private(set) var state: NavigationState
  private(set) var outcomes: [NavigationOutcome] = []
  /// Knows which entries start a flow, and which veto.
  private let screens: LiveEntries
  private let canOpenWindows: Bool

  init(reducing action: NavigationAction, in state: NavigationState, screens: LiveEntries, canOpenWindows: Bool) {
    self.state = state
    self.screens = screens
    self.canOpenWindows = canOpenWindows
    switch action {
    case .push, .show, .userClosed, .userClosedWindow: applyUnlessVetoed(action, closing: [])
    default: apply(action)
    }
    openWaitingLink()
  }

  private mutating func applyUnlessVetoed(_ action: NavigationAction, closing agreed: Set<NavigationID>) {
    var next = self
    next.apply(action)
    let closesWindow = next.outcomes.contains { if case .closesWindow = $0 { true } else { false } }
    guard let veto = veto(closing: { !agreed.contains($0) && (closesWindow || !next.state.contains($0)) }) else {
      self = next
      return
    }
    // A caller that awaits a screen gets `nil` now, so that screen is not opened afterwards.
    let proceed: NavigationAction =
      action.entry?.isAwaited == true ? .close(veto.entry) : .proceed(action, closing: agreed.union([veto.entry]))
    outcomes.append(.vetoed(veto, proceed: proceed))
  }

  private func veto(closing isClosed: (NavigationID) -> Bool) -> Veto? {
    withoutTracking { screens.vetoes.topmost(in: state, where: isClosed) }
  }

  private mutating func apply(_ action: NavigationAction) {
    if let reason = state.reasonToIgnore(action) { return outcomes.append(.ignored(reason)) }
    switch action {
    case .push(let entry, let source): state.editStack(at: source) { $0.push(entry, from: $1) }
    case .show(let entry, let column, let source): state.editStack(at: source) { $0.show(entry, in: column, from: $1) }
    case .present(let entry, let presentation, let source): present([entry], as: presentation, from: source)
    case .openWindow(let entry, let source): present([entry], as: .window, from: source)
    case .replace(let id, let entry):
      state.editStack(at: id) { [screens] in $0.replace(at: $1, with: entry, among: screens) }
    case .replaceStack(let routes, let source, let animated):
      let entries = routes.map { NavigationState.Entry(route: $0, isAnimated: animated) }
      state.editStack(at: source) { [screens] in $0.replaceColumn(at: $1, with: entries, among: screens) }
    case .remove(let id):
      let wasRemoved = state.editStack(at: id) { [screens] in $0.removeFromUnderOthers(at: $1, among: screens) }
      if wasRemoved == false { apply(.close(id)) }
    case .popTo(let id): state.closeScreens(above: id)
    case .close(let id), .userClosed(let id): close(id)
    case .finish(let id, let answer):
      if let unclaimed = state.entriesAndFlows.first(where: { $0.id == id })?.action(forUnclaimed: answer) {
        outcomes.append(.dispatches(unclaimed))
      }
      close(id)
    case .userClosedWindow: outcomes.append(.closesWindow)
    case .proceed(let action, let agreed): applyUnlessVetoed(action, closing: agreed)
    case .selectTab(let route):
      if let index = state.indexOfRoot(route) {
        state.selectedIndex = index
      } else {
        outcomes.append(.unknownTab(route))
      }
    case .userSelectedTab(let id): state.selectedIndex = state.roots.firstIndex { $0.id == id } ?? state.selectedIndex
    case .setRoot(let root): state.setRoot(root)
    case .setTabs(let routes): state.setTabs(routes)
    case .alert(let alert): state.alerts.append(alert)
    case .answerAlert(let id, let answer): state.closeAlert(id, isCancelled: answer.button.role == .cancel)
    case .dismissAlert(let id): state.closeAlert(id, isCancelled: false)
    case .open(let link): if link.destination.navigates { state.waitingLink = link } else { dispatchAction(of: link) }
    case .cancelLink(let id): if id == nil || id == state.waitingLink?.id { state.waitingLink = nil }
    case .restore(let saved): if !state.hasOpenedLink { state.restore(saved) }
    case .endAccount:
      state.waitingLink = nil
      state.hasOpenedLink = false
    }
    state.removeOrphans()
  }

  private mutating func present(_ entries: [NavigationState.Entry], as style: Presentation, from source: NavigationID) {
    guard style != .window || !canOpenWindows else { return outcomes.append(.opensWindow(entries)) }
    state.modals.append(
      .init(stack: .init(entries), presentation: style == .window ? .sheet : style, presenter: source))
  }

  /// The first screen of a stack cannot close, so a window that was opened for it closes instead.
  private mutating func close(_ id: NavigationID) {
    if state.isWindowRoot(id) { outcomes.append(.closesWindow) } else { state.close(id) }
  }

  // MARK: Links

  /// Opens the waiting link if its tab exists and no screen vetoes it. It is tried after every action, so the link opens
  /// as soon as it can.
  private mutating func openWaitingLink() {
    guard let link = state.waitingLink, link.heldBy.map(state.contains) != true,
      let root = state.indexOfRoot(link.destination.root)
    else { return }
    var next = self
    next.open(link, inRoot: root)
    guard let veto = veto(closing: { !next.state.contains($0) }) else {
      self = next
      return
    }
    state.waitingLink?.heldBy = veto.entry
    outcomes.append(.linkVetoed(veto, link: link.id))
  }

  private mutating func open(_ link: NavigationState.Link, inRoot root: Int) {
    let destination = link.destination
    let path = destination.path.map { NavigationState.Entry(route: $0.route, column: $0.column) }
    state.modals = []
    state.selectedIndex = root
    state.roots[root].replaceEntries(with: [.init(destination.root)] + path)
    if !destination.modal.isEmpty {
      present(destination.modal.map { .init($0) }, as: destination.presentation, from: state.topStack.top.id)
    }
    state.removeOrphans()
    state.waitingLink = nil
    state.hasOpenedLink = true
    dispatchAction(of: link)
  }

  private mutating func dispatchAction(of link: NavigationState.Link) {
    if let action = link.destination.action { outcomes.append(.dispatches(action)) }
  }
}
