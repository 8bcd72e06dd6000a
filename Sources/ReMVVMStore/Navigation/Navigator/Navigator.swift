/// The navigation of one window: its state, and the screens and flows that are built from it.
///
///     let navigator = Navigator(store: store, routes: routes, showing: .stack(LoginRoute()))
///     navigator.setRoot(.tabs([RepositoriesRoute(), ProfileRoute()]))
///
/// It needs no views, so a whole app can be driven in a test. A request changes ``state`` at once; a host catches up
/// through a ``HostReconciler``. Deallocating a navigator ends every screen, and answers every awaited flow with `nil`.
/// It does not retain the app's store.
@MainActor public final class Navigator: Identifiable {
  /// The identity of its window.
  public nonisolated let id: WindowID
  /// The navigator's own store, to select from or to trace.
  public let store: Store<NavigationState>
  /// Ends when the navigator is deallocated, or its window is closed.
  public let lifetime: Lifetime
  /// The windows that it is one of, or `nil` if it was made by itself.
  public private(set) weak var windows: Windows?

  /// Never handed out, so that it is deallocated with the navigator, even if someone retains the store.
  private let root: Lifetime
  package let provider: ViewModelProvider
  let routes: Routes
  let answers: PendingAnswers
  let entries = LiveEntries()
  let links: LinkFollower
  /// The caller to name in the report if a route turns out to be unknown.
  package private(set) var latestRequest: CallSite
  /// What routers have dropped, with the entry that asked.
  package let ignoredRequests = PushSignal<(entry: NavigationID, request: IgnoredRequest)>()
  /// Of a store's navigators, the front one has the newest.
  var lastBroughtToFront = NavigationID()

  /// Makes a navigator, and builds every screen of `state`.
  ///
  /// - Parameters:
  ///   - appStore: The store that the screens' view models belong to.
  ///   - routes: The app's screens and flows.
  ///   - state: `.stack(…)`, `.tabs(…)`, or the state of another navigator to show the same screens.
  ///   - middleware: Sees each ``NavigationAction``, and may delay, replace or drop it.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  public convenience init<State>(
    store appStore: Store<State>, routes: Routes, showing state: NavigationState,
    middleware: [any AnyMiddleware] = [], fileID: StaticString = #fileID, line: UInt = #line
  ) {
    self.init(
      id: WindowID(), in: nil, store: appStore, routes: routes, showing: state.inNewWindow(),
      middleware: middleware, at: CallSite(fileID, line))
    buildScreens()
  }

  init<State>(
    id: WindowID, in windows: Windows?, store appStore: Store<State>, routes: Routes, showing state: NavigationState,
    middleware: [any AnyMiddleware], at site: CallSite
  ) {
    (self.id, self.windows, self.routes, latestRequest) = (id, windows, routes, site)
    store = Store(
      with: state, reducer: NavigationReducer.any, middleware: middleware, clock: appStore.lifetime.clock,
      fileID: site.fileID, line: site.line)
    root = Lifetime(clock: appStore.lifetime.clock)
    lifetime = root.child()
    provider = ViewModelProvider(with: appStore)
    answers = PendingAnswers(in: lifetime)
    links = LinkFollower(startingAt: state)

    (entries.navigator, links.navigator) = (self, self)
    KnownStores.remove(store.dispatcher)
    appStore.navigators.add(self)
    store.navigators.add(self)
    store.onCommit(in: lifetime) { [weak self] outcome, _ in self?.follow(outcome) }
  }

  func buildScreens() {
    store.whileBusy(at: latestRequest, entries.update)
  }

  /// What the window should show.
  public var state: NavigationState { store.state }

  /// The entry that the user sees. Outside a screen, make requests with its ``NavigationEntry/router``.
  public var top: NavigationEntry { entries.screen(for: state.topStack.top) }

  // MARK: Requests

  /// Replaces everything with `root`, whatever vetoes it. Every screen ends, and a waiting link may then open.
  ///
  /// The entries of `root` get new identities, so one value can be used again and again. A window that was opened for
  /// one route closes instead, unless it is the last.
  public func setRoot(_ root: NavigationState, fileID: StaticString = #fileID, line: UInt = #line) {
    if windows?.closeInsteadOfSettingRoot(of: self) == true { return }
    send(.setRoot(root.renewed()), at: CallSite(fileID, line))
  }

  /// Replaces everything with one screen or flow, and waits for its answer.
  ///
  ///     if let user = await navigator.setRoot(LoginRoute()) { navigator.setRoot(.stack(HomeRoute(user: user))) }
  ///
  /// A window cannot be empty, so the flow stays after it has finished, until the next root is set. Await it in a lifetime
  /// that outlasts the screens, such as the navigator's.
  ///
  /// - Returns: The answer that it finished with, or `nil` if another root took its place first.
  public func setRoot<Root: AnsweringRoute>(
    _ route: Root, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Root.Answer? {
    if windows?.closeInsteadOfSettingRoot(of: self) == true { return nil }
    let root = NavigationState(roots: [.init(root: [.init(route, isAwaited: true)])], hasTabs: false, selectedIndex: 0)
    return await Self.answer(to: .setRoot(root), from: { [weak self] in self }, at: CallSite(fileID, line))
  }

  /// Adds, removes and reorders tabs. A tab whose first route is among `routes` keeps its screens and modals.
  ///
  /// The others end, whatever vetoes it. If the selected tab is one of them, the tab that takes its place is selected.
  /// A window that was opened for one route ignores this.
  public func setTabs(_ routes: [any Route], fileID: StaticString = #fileID, line: UInt = #line) {
    guard !routes.isEmpty else {
      return Misuse.report("There are no tabs to show.", remedy: "Give at least one route.", at: CallSite(fileID, line))
    }
    guard !state.isForOneRoute else { return }
    var tabs = NavigationState.tabs(routes)
    tabs.keepsTabs = true
    send(.setRoot(tabs), at: CallSite(fileID, line))
  }

  /// Selects the tab whose first route equals `route`.
  public func selectTab(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    // A request that is still queued may add the tab.
    guard store.isBusy || state.indexOfRoot(route, orReportAt: site) != nil else { return }
    send(at: site) { .selectTab($0.roots[$0.indexOfRoot(route, orReportAt: site) ?? $0.selectedIndex].id) }
  }

  /// Goes to `destination`: closes the modals, selects its tab, and sets that tab's stack.
  ///
  /// It waits while that tab is not there, as before a login. If a screen that it would close vetoes, that screen is
  /// asked, and the link waits until it has closed. It is dropped if the user declines, or a new root comes first. It opens
  /// once. A later destination takes the place of one that waits.
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.open(.init(to: destination)), at: CallSite(fileID, line))
  }

  /// Drops the link that is waiting, if there is one, as when the user gives up on a login.
  public func cancelWaitingLink(fileID: StaticString = #fileID, line: UInt = #line) {
    send(at: CallSite(fileID, line)) { .close($0.waitingLink?.id ?? NavigationID()) }
  }

  // MARK: Sending

  /// Dispatches what the app asks for.
  package func send(_ action: NavigationAction, at site: CallSite) {
    latestRequest = site
    send(action, fileID: site.fileID, line: site.line)
  }

  /// Dispatches a request that depends on the state, which those queued before it may change.
  func send(at site: CallSite, _ make: @escaping @MainActor (NavigationState) -> NavigationAction) {
    guard !lifetime.isEnded else { return }
    latestRequest = site
    if state.waitingLink != nil { publishVetoes() }
    store.receive(at: site, owner: nil, animator: nil) { [store] in make(store.state) }
  }

  /// Dispatches what the user or the library does.
  func send(_ action: NavigationAction, fileID: StaticString = #fileID, line: UInt = #line) {
    guard !lifetime.isEnded else { return }
    switch action {
    case .userClosed, .open: publishVetoes()
    case .push where state.roots.contains { !$0.columns.isEmpty }: publishVetoes()
    case .setVeto: break
    default: if state.waitingLink != nil { publishVetoes() }
    }
    store.dispatch(action: action, fileID: fileID, line: line)
  }

  // MARK: Following the state

  /// Keeps the live objects in step with the state, before any subscriber or observer is notified.
  private func follow(_ outcome: ActionOutcome) {
    let action = outcome.isDropped ? nil : outcome.action as? NavigationAction
    if let action { windows?.openWindow(requestedBy: action, from: self) }
    if let unwanted = answers.update(after: outcome, in: state) { send(.close(unwanted)) }
    guard !outcome.isDropped else { return }

    let unclaimed = action.flatMap(actionForUnclaimedAnswer)
    entries.update()
    if let action { askVeto(thatRefused: action) }
    links.follow(action)
    if let unclaimed { provider.dispatcher.dispatch(action: unclaimed) }
    if let action { windows?.closeWindow(of: self, ifClosedBy: action) }
  }

  private func actionForUnclaimedAnswer(in action: NavigationAction) -> (any StoreAction)? {
    guard case .finish(let id, let answer) = action, let entry = entries[id], !entry.isAwaited else { return nil }
    return (entry.route as? any RestorableRoute)?.action(forUntyped: answer)
  }

  package func entry(_ id: NavigationID) -> NavigationEntry? { entries[id]?.screen }

  /// Whether a caller awaits something that has not been opened, because middleware holds its request.
  package var hasCallerWithoutScreen: Bool { answers.awaited.contains { !state.contains($0) } }

  /// The types of the routes in the app's own table.
  package var registeredRoutes: [any Route.Type] { routes.types }

  package func isAwaited(_ id: NavigationID) -> Bool { answers.awaited.contains(id) }

  package func coordinators(of id: NavigationID) -> [any Coordinator] {
    entries[id]?.coordinators.compactMap { $0() } ?? []
  }

  /// Screens would look alive, but nothing that they dispatch would arrive.
  func reportIfStoreIsGone(at site: CallSite) {
    guard provider.store == nil else { return }
    Misuse.report(
      "The navigator's store has been freed, so its screens can dispatch nothing.",
      remedy: "Keep the store for as long as the navigator, which does not keep it.", at: site)
  }
}
