/// The navigation of one window: its state, and the screens and flows that are built from it.
///
///     let navigator = Navigator(store: store, routes: routes, showing: .stack(LoginRoute()))
///     navigator.setRoot(.tabs([RepositoriesRoute(), ProfileRoute()]))
///
/// It needs no views, so a whole app can be driven in a test. A request changes ``state`` at once; a host catches up
/// through a ``HostReconciler``. Deallocating a navigator ends every screen, and answers every awaited flow with `nil`.
/// It does not keep the app's store alive.
@MainActor public final class Navigator {
  private struct LinkVeto: Equatable {
    let link: NavigationID
    let entry: NavigationID?
  }

  /// The navigator's own store, to select from or to trace.
  public let store: Store<NavigationState>

  /// Ends when the navigator is deallocated.
  public let lifetime: Lifetime

  /// Never handed out, so that it is deallocated with the navigator, even if someone retains the store.
  private let root: Lifetime
  package let provider: ViewModelProvider
  let answers: PendingAnswers
  private let routes: Routes
  private var entries: [NavigationID: NavigationEntry] = [:]
  /// An entry is built after the one under it. Ids do not give this order, since a link may wait for its root.
  private var buildOrder: [NavigationID] = []
  private var lastLink: NavigationID?
  private var lastLinkVeto: LinkVeto?
  /// The caller to name in the report if a route turns out to be unknown.
  private var latestRequest: CallSite

  /// Makes a navigator, and builds every screen of `state`.
  ///
  /// - Parameters:
  ///   - appStore: The store that the screens' view models belong to.
  ///   - routes: The app's screens and flows.
  ///   - state: `.stack(…)`, `.tabs(…)`, or the state of another navigator to show the same screens.
  ///   - middleware: Sees each ``NavigationAction``, and may delay, replace or drop it.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  public init<State>(
    store appStore: Store<State>, routes: Routes, showing state: NavigationState,
    middleware: [any AnyMiddleware] = [], fileID: StaticString = #fileID, line: UInt = #line
  ) {
    store = Store(
      with: state, reducer: NavigationReducer.any, middleware: middleware, clock: appStore.lifetime.clock,
      fileID: fileID, line: line)
    root = Lifetime(clock: appStore.lifetime.clock)
    lifetime = root.child()
    provider = ViewModelProvider(with: appStore)
    answers = PendingAnswers(in: lifetime)
    self.routes = routes
    lastLink = state.openedLink?.id
    latestRequest = CallSite(fileID, line)

    KnownStores.remove(store.dispatcher)
    appStore.navigators.add(self)
    store.navigators.add(self)
    store.onCommit(in: lifetime) { [weak self] outcome, _ in self?.follow(outcome) }
    store.whileBusy(at: latestRequest, buildEntries)
  }

  /// What the window should show.
  public var state: NavigationState { store.state }

  /// The entry that the user sees. Outside a screen, make requests with its ``NavigationEntry/router``.
  public var top: NavigationEntry { entry(for: state.topStack.top) }

  /// Replaces everything with `root`, whatever vetoes it. Every screen ends, and a waiting link may then open.
  ///
  /// The entries of `root` get new identities, so one value can be used again and again.
  public func setRoot(_ root: NavigationState, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.setRoot(root.renewed()), at: CallSite(fileID, line))
  }

  /// Selects the tab whose first route equals `route`.
  public func selectTab(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let index = state.indexOfRoot(route, orReportAt: CallSite(fileID, line)) else { return }
    send(.selectTab(state.roots[index].id), at: CallSite(fileID, line))
  }

  /// Goes to `destination`: closes the modals, selects its tab, and sets that tab's stack.
  ///
  /// It waits while that tab is not there, as before a login. If a screen that it would close vetoes, that screen is
  /// asked, and the link waits until it has closed; a new root meanwhile drops the link. It opens once. A later
  /// destination takes the place of one that waits.
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.open(.init(to: destination)), at: CallSite(fileID, line))
  }

  package func entry(_ id: NavigationID) -> NavigationEntry? {
    entries[id]
  }

  /// The live entry of one in the state. It is built on demand, in case a screen asks for it while being built itself.
  func entry(for item: NavigationState.Entry) -> NavigationEntry {
    if let entry = entries[item.id] { return entry }
    reportIfStoreIsGone(at: latestRequest)
    let entry = NavigationEntry(item, navigator: self, under: state.entry(under: item.id).map(entry(for:)), app: routes)
    entries[item.id] = entry
    buildOrder.append(item.id)
    entry.lifetime.onEnd { [weak self] in self?.closeIfEndedByHand(item.id) }
    entry.build()
    // The state of another navigator may hold a veto that this screen does not make.
    if item.vetoesDismissal, !entry.vetoes.published { send(.setVeto(item.id, false)) }
    if let unknown = entry.viewModel as? UnknownRoute {
      Misuse.report(
        "Nothing is registered for \(type(of: unknown.route)), so it cannot be shown.",
        remedy: "Call `routes.screen(\(type(of: unknown.route)).self) { … }`, for the app or in the flow.",
        at: latestRequest)
      send(.close(item.id))
    }
    return entry
  }

  /// A screen whose lifetime has ended does nothing any more. It closes on a later turn, so that the code which ended it
  /// can still finish it with an answer.
  private func closeIfEndedByHand(_ id: NavigationID) {
    guard let entry = entries[id], !lifetime.isEnded else { return }
    entry.vetoes.publishIfChanged()
    lifetime.run { [weak self] in if self?.entries[id] != nil { self?.send(.close(id)) } }
  }

  /// Screens would look alive, but nothing that they dispatch would arrive.
  func reportIfStoreIsGone(at site: CallSite) {
    guard provider.store == nil else { return }
    Misuse.report(
      "The navigator's store has been freed, so its screens can dispatch nothing.",
      remedy: "Keep the store for as long as the navigator, which does not keep it.", at: site)
  }

  /// Dispatches what the app asks for.
  package func send(_ action: NavigationAction, at site: CallSite) {
    latestRequest = site
    send(action, fileID: site.fileID, line: site.line)
  }

  /// Dispatches what the user or the library does.
  func send(_ action: NavigationAction, fileID: StaticString = #fileID, line: UInt = #line) {
    switch action {
    case .userClosed, .open: publishVetoes()
    case .setVeto: break
    default: if state.waitingLink != nil { publishVetoes() }
    }
    store.dispatch(action: action, fileID: fileID, line: line)
  }

  /// Tells the state of edits that have not been delivered yet, before it decides by its vetoes. See `Vetoes`.
  private func publishVetoes() {
    for id in buildOrder { entries[id]?.vetoes.publishIfChanged() }
  }

  /// Whether no screen would veto closing `id`, by their conditions as they are now. Observation tracks the state.
  func allowsClosing(_ id: NavigationID) -> Bool {
    var state = store.signal.value
    for item in state.entries {
      if let isActive = entries[item.id]?.vetoes.unpublishedValueForHost() { state.setVeto(isActive, of: item.id) }
    }
    return state.veto(ofClosing: id) == nil
  }

  /// Keeps the live objects in step with the state, before any subscriber or observer is notified.
  private func follow(_ outcome: ActionOutcome) {
    if let unwanted = answers.update(after: outcome, in: state) { send(.close(unwanted)) }
    guard !outcome.isDropped else { return }

    endEntries()
    buildEntries()
    if case .userClosed(let id)? = outcome.action as? NavigationAction, let veto = state.veto(ofClosing: id) {
      ask(veto.id, toClose: id)
    }
    askAboutVetoedLink()
    dispatchActionOfOpenedLink()
  }

  private func askAboutVetoedLink() {
    let previous = lastLinkVeto
    lastLinkVeto = state.waitingLink.map { LinkVeto(link: $0.id, entry: $0.heldBy) }
    if lastLinkVeto != previous, let entry = lastLinkVeto?.entry { ask(entry, toClose: entry) }
  }

  private func dispatchActionOfOpenedLink() {
    guard let link = state.openedLink, link.id != lastLink else { return }
    lastLink = link.id
    if let action = link.destination.action { provider.dispatcher.dispatch(action: action) }
  }

  private func ask(_ veto: NavigationID, toClose target: NavigationID) {
    entries[veto]?.vetoes.refuse(proceed: Command { [weak self] in self?.send(.close(target)) })
  }

  /// Children end before their parents.
  private func endEntries() {
    let live = Set(state.entries.map(\.id))
    let gone = buildOrder.filter { !live.contains($0) }
    buildOrder.removeAll { !live.contains($0) }
    for id in gone.reversed() { entries.removeValue(forKey: id)?.lifetime.end() }
  }

  private func buildEntries() {
    for item in state.entries { _ = entry(for: item) }
  }
}

extension Dispatcher {
  /// Runs `body` for the navigator of each of the store's windows. This is how middleware navigates.
  /// For a navigator's own middleware, it means that navigator.
  ///
  ///     interceptor.next { _ in dispatcher.navigate { $0.setRoot(.stack(LoginRoute())) } }
  ///
  /// The navigation state changes at once; hosts catch up when the store has finished its queued actions.
  public func navigate(_ body: (Navigator) -> Void) {
    guard !lifetime.isEnded else { return }
    for navigator in store?.navigators.all(Navigator.self) ?? [] { body(navigator) }
  }
}
