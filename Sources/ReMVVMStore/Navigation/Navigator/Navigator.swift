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
  package let routes: Routes
  let answers: PendingAnswers
  let entries: LiveEntries = LiveEntries()
  let windowScreens: WindowScreens
  var linkWait: LinkWait?
  /// While the account is being switched for a link: that link, or a later one.
  var linkAfterSwitch: Destination?
  /// While there are any, a screen is built only if it is asked for.
  var unfinishedLinkActions: Int = 0
  /// What `windows` gave as the root when it was last asked for this window.
  var mainRoot: MainRoot.Value?
  /// Whether a host has started, or a root has been set.
  var hasStarted: Bool = false
  /// The root that it was made with, if the app replaced that before showing it. A login gate starts so, signed out.
  var signedOutRoot: NavigationState?
  /// Whether the user has navigated among the remembered screens, which the saved ones must then not undo.
  var hasLeftFirstScreens: Bool = false
  /// Is called just before screens that were saved are built.
  package var willRestore: (@MainActor () -> Void)?
  package let built: BuiltObjects = BuiltObjects()
  /// The result of the action that is being reduced.
  private var reduced: NavigationReducer?
  /// The caller to name in the report if a route turns out to be unknown.
  private(set) var latestRequest: CallSite
  /// The requests that changed nothing, for tests.
  package let ignoredRequests: PushSignal<IgnoredRequest> = PushSignal()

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
    // What waits in another window, or is that window's own, stays there.
    var state = state
    state.waitingLink = nil
    state.restoration = nil
    state.modals.removeAll { $0.layer != .screens }
    state.removeOrphans()
    state.isForOneRoute = false
    let site = CallSite(fileID, line)
    self.init(id: .init(), in: nil, store: appStore, routes: routes, showing: state, middleware: middleware, at: site)
    buildScreens()
  }

  init<State>(
    id: WindowID, in windows: Windows?, store appStore: Store<State>, routes: Routes, showing state: NavigationState,
    middleware: [any AnyMiddleware], at site: CallSite
  ) {
    self.id = id
    self.windows = windows
    self.routes = routes
    windowScreens = windows?.screens ?? WindowScreens(of: appStore)
    latestRequest = site
    // A veto's condition may read the state, which a store's own reducer cannot. So the last middleware does the reducing.
    let rules = ClosureMiddleware<NavigationAction, NavigationState> { [weak entries] _, action, interceptor, _ in
      guard entries?.navigator?.provider.store?.pipeline.hook?.eras?.isTooLate(action) != true else { return }
      entries?.navigator?.reduce(action)
      interceptor.next()
    }
    store = Store(
      with: state, middleware: [Self.waitingForLoad(entries)] + middleware + [rules], clock: appStore.lifetime.clock,
      fileID: site.fileID,
      line: site.line)
    root = Lifetime(clock: appStore.lifetime.clock)
    lifetime = root.child()
    provider = ViewModelProvider(with: appStore)
    answers = PendingAnswers(in: lifetime)

    entries.navigator = self
    appStore.bringToFront(self)
    store.bringToFront(self)
    store.register(
      reducer: AnyReducer { [weak self] (state, _: NavigationAction) in state = self?.reduced?.state ?? state })
    store.onCommit(in: lifetime) { [weak self] outcome, _ in
      if Self.isInTabTap.get() {
        Self.isInTabTap.withValue(false) { self?.follow(outcome) }
      } else {
        self?.follow(outcome)
      }
    }
    windowScreens.add(self)
  }

  func buildScreens() {
    store.pipeline.whileBusy(at: latestRequest) { entries.update() }
  }

  /// Runs `body` once the app's store and this one have both finished their queued actions.
  func whenIdle(_ body: @escaping @MainActor () -> Void) {
    let step: @MainActor () -> Void = { [weak self] in self?.store.pipeline.whenIdle(body) }
    if let appStore = provider.store { appStore.pipeline.whenIdle(step) } else { step() }
  }

  /// What the window should show.
  public var state: NavigationState { store.state }

  /// The entry that the user sees. Outside a screen, make requests with its ``NavigationEntry/router``.
  ///
  /// It is never a lock, so what is asked of it does not appear over one.
  public var top: NavigationEntry { entries.screen(for: state.topUnlockedStack.top) }

  // MARK: Requests

  /// Replaces everything with `root`, whatever vetoes it. Every screen but a lock ends, and a waiting link may then open.
  ///
  /// The entries of `root` get new identities, so one value can be used again and again. A window that was opened for
  /// one route closes instead, unless it is the last.
  public func setRoot(_ root: NavigationState, fileID: StaticString = #fileID, line: UInt = #line) {
    if windows?.closeInsteadOfSettingRoot(of: self) == true { return }
    dropLinkIfLoggingOut(to: root)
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
    let root = NavigationState(roots: [.init(root: [.init(route: route, isAwaited: true)])])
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
    send(.setTabs(routes), at: CallSite(fileID, line))
  }

  /// Selects the tab whose first route equals `route`.
  public func selectTab(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.selectTab(route), at: CallSite(fileID, line))
  }

  // MARK: Sending

  /// Dispatches what the app asks for.
  package func send(_ action: NavigationAction, at site: CallSite) {
    latestRequest = site
    switch action {
    case .close, .popTo, .remove, .replace, .replaceStack:
      send(Self.isInTabTap.get() ? .unlessVetoed(action, agreed: []) : action, fileID: site.fileID, line: site.line)
    default: send(action, fileID: site.fileID, line: site.line)
    }
  }

  /// Dispatches what the user or the library does.
  func send(_ action: NavigationAction, fileID: StaticString = #fileID, line: UInt = #line) {
    if !lifetime.isEnded { store.dispatch(action: action, fileID: fileID, line: line) }
  }

  /// Closes what was opened for a caller that has left.
  func withdraw(_ id: NavigationID) {
    send(state.alerts.contains { $0.id == id } ? .dismissAlert(id) : .abandon(id))
  }

  // MARK: Following the state

  private func reduce(_ action: NavigationAction) {
    reduced = NavigationReducer(reducing: action, for: self)
  }

  /// Keeps the live objects in step with the state, before any subscriber or observer is notified.
  private func follow(_ commit: ActionOutcome) {
    let outcomes = reduced.take()?.outcomes ?? []
    var vetoed: NavigationID?
    for outcome in outcomes {
      switch outcome {
      // Now, since a new window takes over the caller that would otherwise be answered.
      case .opensWindow(let entries): windows?.openWindow(showing: entries, from: self)
      case .vetoed(_, let proceed): vetoed = proceed.opened
      case .restoredScreens: willRestore?()
      case .openedLink: unfinishedLinkActions += 1
      default: break
      }
    }
    if let unwanted = answers.update(after: commit, in: state, vetoed: vetoed) { withdraw(unwanted) }
    windowScreens.update(after: commit, in: self)
    guard !commit.isDropped, let action = commit.action as? NavigationAction else { return }
    entries.update(isBuilding: unfinishedLinkActions == 0)
    followWaitingLink()
    for outcome in outcomes {
      switch outcome {
      case .ignored(let reason):
        ignoredRequests.send(IgnoredRequest(action: action, reason: reason, site: latestRequest))
      case .unknownTab(let route): NavigationState.reportNoTab(route, at: latestRequest)
      case .vetoed(let veto, let proceed): ask(veto, about: proceed)
      case .linkVetoed(let veto, let link): ask(veto, aboutLink: link)
      case .cancelledQuestion(let entry): entries.vetoes.refusals.send(entry)
      case .openedLink(let link, let stack): dispatchAction(of: link, openedIn: stack)
      case .dispatches(let action): provider.dispatcher.dispatch(action: action)
      case .closesWindow: windows?.close(id)
      case .opensWindow, .restoredScreens: break
      }
    }
  }

  package func entry(_ id: NavigationID) -> NavigationEntry? { entries[id]?.screen }

  /// Whether a caller awaits something that has not been opened, because middleware or a veto holds its request.
  package var hasCallerWithoutScreen: Bool { answers.awaited.contains { !state.contains($0) } }

  package func isAwaited(_ id: NavigationID) -> Bool { answers.awaited.contains(id) }

  /// Screens would look alive, but nothing that they dispatch would arrive.
  func reportIfStoreIsGone(at site: CallSite) {
    guard provider.store == nil else { return }
    Misuse.report(
      "The navigator's store has been freed, so its screens can dispatch nothing.",
      remedy: "Keep the store for as long as the navigator, which does not keep it.", at: site)
  }
}
