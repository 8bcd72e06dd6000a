/// What reducing an action leaves for the navigator to do, besides showing the new state.
enum NavigationOutcome {
  case ignored(IgnoredRequest.Reason)
  case unknownTab(any Route)
  /// The screen is to be asked, and `proceed` sent if the user agrees.
  case vetoed(Veto, proceed: NavigationAction)
  case linkVetoed(Veto, link: NavigationID)
  /// The user has chosen the cancel button of this entry's alert.
  case cancelledQuestion(of: NavigationID)
  /// A link that has an action has opened in this root stack.
  case openedLink(NavigationState.Link, in: NavigationID)
  case restoredScreens
  case opensWindow([NavigationState.Entry])
  case closesWindow
  /// An action for the app's store.
  case dispatches(any StoreAction)
}

/// The rules of navigation. They turn a state and an action into the next state and the outcomes, and do nothing else.
///
/// Closing an entry closes all that is above it. A flow therefore needs no record of its own: it is an entry and the
/// screens above it. An entry can also be taken out from under others, and a flow then moves to the next screen.
///
/// What cannot open yet waits in the state, and is tried after every action: first saved screens, then a link. So the
/// events of a launch give the same result in any order.
@MainActor struct NavigationReducer {
  var state: NavigationState
  var outcomes: [NavigationOutcome] = []
  /// Knows which entries start a flow, and which veto.
  private let screens: LiveEntries
  private let canOpenWindows: Bool
  let saver: (any StoreSaver)?
  let clock: AppClock

  init(reducing action: NavigationAction, for navigator: Navigator) {
    state = navigator.state
    screens = navigator.entries
    canOpenWindows = navigator.windows?.allowsSeveral == true
    saver = navigator.provider.store?.saver
    clock = navigator.lifetime.clock
    if case .restore = action, exchange(&navigator.hasLeftFirstScreens, with: false) {
      state.roots[state.selectedIndex].isNewerThanSaved = true
    }
    endLaunch(before: action)
    switch action {
    case .push, .show, .userClosed, .userClosedWindow: applyUnlessVetoed(action, agreed: [])
    case .close(let id) where state.isWindowRoot(id), .finish(let id, _) where state.isWindowRoot(id):
      apply(action)
      keepWindowForVetoingModal(over: id)
    default: apply(action)
    }
    state.removeOrphans(outlives: outlivesPresenter)
    restoreWaitingScreens()
    openWaitingLink()
  }

  // MARK: Vetoes

  private mutating func applyUnlessVetoed(_ action: NavigationAction, agreed: Set<NavigationID>) {
    guard let veto = attempt(agreed: agreed, { $0.apply(action) }) else { return }
    outcomes.append(.vetoed(veto, proceed: .unlessVetoed(action, agreed: agreed.union([veto.entry]))))
  }

  /// Makes `change`, unless a screen that it would close vetoes that. Then it returns the veto.
  mutating func attempt(agreed: Set<NavigationID> = [], _ change: (inout NavigationReducer) -> Void) -> Veto? {
    var next = self
    change(&next)
    next.state.removeOrphans()
    let closesWindow = next.outcomes[outcomes.count...].contains { if case .closesWindow = $0 { true } else { false } }
    let veto = veto(in: state) { !agreed.contains($0) && (closesWindow || !next.state.contains($0)) }
    if veto == nil { self = next }
    return veto
  }

  private func veto(in state: NavigationState, closing isClosed: (NavigationID) -> Bool) -> Veto? {
    withoutTracking { screens.vetoes.topmost(in: state, where: isClosed) }
  }

  /// A modal that vetoes stays when the app closes what is under it, unless it is part of a flow or a lock that has ended.
  private func outlivesPresenter(_ modal: NavigationState.Modal, in state: NavigationState) -> Bool {
    let entries = modal.stack.entries.flatMap { $0.flows + [$0] }.map(\.id)
    let flows = entries.flatMap { screens[$0]?.registeringFlows ?? [] }
    return modal.layer != .lock && flows.allSatisfy(state.contains) && veto(in: state, closing: entries.contains) != nil
  }

  /// A modal cannot outlive its window, so it is asked.
  private mutating func keepWindowForVetoingModal(over root: NavigationID) {
    var closed = state
    closed.roots[0] = .init([.init(closed.roots[0].firstRoute)])
    closed.removeOrphans(outlives: outlivesPresenter)
    guard let veto = veto(in: closed, closing: closed.contains) else { return }
    outcomes.removeAll { if case .closesWindow = $0 { true } else { false } }
    let agreed = state.entriesAndFlows.map(\.id).filter { !closed.contains($0) } + [veto.entry]
    outcomes.append(.vetoed(veto, proceed: .unlessVetoed(.close(root), agreed: Set(agreed))))
  }

  // MARK: Requests

  private mutating func apply(_ action: NavigationAction) {
    if case .unlessVetoed(let action, let agreed) = action { return applyUnlessVetoed(action, agreed: agreed) }
    if let reason = state.reasonToIgnore(action) { return outcomes.append(.ignored(reason)) }
    switch action {
    case .push(let entry, let source): state.editStack(at: source) { $0.push(entry, from: $1) }
    case .show(let entry, let column, let source): state.editStack(at: source) { $0.show(entry, in: column, from: $1) }
    case .present(let entry, let presentation, let source): present([entry], as: presentation, from: source)
    case .openWindow(let entry, let source): present([entry], as: .window, from: source)
    case .presentOnWindow(let entry, let presentation, let request):
      var modal = NavigationState.Modal(stack: .init([entry]), presentation: presentation, presenter: nil)
      modal.layer = entry.route is any LockRoute ? .lock : .window
      modal.request = request
      state.add(modal)
    case .replace(let id, let entry):
      state.editStack(at: id) { [screens] in $0.replace(at: $1, with: entry, among: screens) }
    case .replaceStack(var routes, let source, let animated):
      if let lock = state.modal(of: source)?.stack, state.isLock(lock.entries[0].id), !state.isLock(source) {
        routes = [lock.firstRoute] + routes.drop { $0.isEqual(to: lock.firstRoute) }
      }
      let entries = routes.map { NavigationState.Entry(route: $0, isAnimated: animated) }
      state.editStack(at: source) { [screens] in $0.replaceColumn(at: $1, with: entries, among: screens) }
    case .remove(let id):
      let wasRemoved = state.editStack(at: id) { [screens] in $0.removeFromUnderOthers(at: $1, among: screens) }
      if wasRemoved == false { apply(.close(id)) }
    case .popTo(let id): state.closeScreens(above: id)
    case .close(let id): close(id)
    case .userClosed(let id): if !state.isLock(id) { close(id) }
    case .abandon(let id):
      state.forgetCaller(of: id)
      applyUnlessVetoed(.close(id), agreed: [])
    case .finish(let id, let answer):
      if let unclaimed = state.entriesAndFlows.first(where: { $0.id == id })?.action(forUnclaimed: answer) {
        outcomes.append(.dispatches(unclaimed))
      }
      close(id)
    case .userClosedWindow: outcomes.append(.closesWindow)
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
    case .answerAlert(let id, let answer): closeAlert(id, isCancelled: answer.button.role == .cancel)
    case .dismissAlert(let id): closeAlert(id, isCancelled: false)
    case .open(let link): accept(link)
    case .cancelLink(let id): if id == nil || id == state.waitingLink?.id { state.waitingLink = nil }
    case .restore(let saved): state.restoration = Restoration(of: saved, at: clock.now)
    case .endAccount:
      if state.waitingLink?.isForAnotherAccount != true { state.waitingLink = nil }
      state.restoration = nil
    case .unlessVetoed: break
    }
  }

  mutating func present(_ entries: [NavigationState.Entry], as style: Presentation, from source: NavigationID) {
    guard style != .window || !canOpenWindows || state.layer(of: source) == .lock else {
      return outcomes.append(.opensWindow(entries))
    }
    var modal = NavigationState.Modal(
      stack: .init(entries), presentation: style == .window ? .sheet : style, presenter: source)
    modal.layer = state.layer(of: source)
    state.add(modal)
  }

  /// The first screen of a stack cannot close, so a window that was opened for it closes instead.
  private mutating func close(_ id: NavigationID) {
    if state.isWindowRoot(id) { outcomes.append(.closesWindow) } else { state.close(id) }
  }

  private mutating func closeAlert(_ id: NavigationID, isCancelled: Bool) {
    guard let index = state.alerts.firstIndex(where: { $0.id == id }) else { return }
    let alert = state.alerts.remove(at: index)
    if isCancelled { outcomes.append(.cancelledQuestion(of: alert.owner)) }
  }
}
