/// An app's windows, each with a navigator of its own. It is all that an app has to keep.
///
///     let windows = Windows(store: store, routes: routes) { .stack(FoldersRoute()) }
///     let main = await windows.start()
///     main.top.router.present(MessageRoute(id: 7), as: .window)
///
/// A front end follows ``all``, and shows a host for each navigator. This object retains the app's store and the
/// navigators. Deallocating it does not count as closing them, so saved windows come back at the next launch.
@MainActor public final class Windows {
  private let makeNavigator: @MainActor (WindowID, Windows, NavigationState) -> Navigator
  private let store: any AnyStore
  let root: MainRoot
  let screens: WindowScreens
  package let allowsSeveral: Bool
  private let published: ValueSignal<[Navigator]> = ValueSignal([])
  /// From the back to the front. It runs ahead of `published` while a window's first screens are being built.
  package private(set) var navigators: [Navigator] = []
  package let lifetime: Lifetime
  /// Sends whenever `navigators` has changed, before `all` does, and never after a delay.
  package let changes: PushSignal<Void> = PushSignal()

  /// Makes the set, with no window open yet.
  ///
  /// - Parameters:
  ///   - store: The app's store, which all windows share.
  ///   - routes: The app's screens and flows.
  ///   - middleware: Sees the ``NavigationAction``s of every window.
  ///   - allowsSeveral: `false` on a phone, where ``Presentation/window`` gives a sheet.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - root: Says what a main window shows. It is asked for each new one, and again when the saved state has loaded.
  public convenience init<State>(
    store: Store<State>, routes: Routes, middleware: [any AnyMiddleware] = [], allowsSeveral: Bool = true,
    fileID: StaticString = #fileID, line: UInt = #line, root: @escaping @MainActor () -> NavigationState
  ) {
    self.init(
      store: store, routes: routes, middleware: middleware, allowsSeveral: allowsSeveral,
      root: MainRoot(user: nil) { _ in root() }, at: CallSite(fileID, line))
  }

  /// Makes the windows of an app with a login. Their roots follow whatever the closures read.
  ///
  ///     Windows(store: store, routes: routes, user: { store.state.user?.id }, signedOut: .stack(LoginRoute())) {
  ///       .tabs([CartRoute(), ProfileRoute()])
  ///     }
  ///
  /// When the user changes, every screen ends. A waiting link survives a login, but not a logout or a change of user.
  /// When only the tabs change, those that stay keep their screens.
  ///
  /// - Parameters:
  ///   - store: The app's store, which all windows share.
  ///   - routes: The app's screens and flows.
  ///   - middleware: Sees the ``NavigationAction``s of every window.
  ///   - allowsSeveral: `false` on a phone, where ``Presentation/window`` gives a sheet.
  ///   - user: The id of whoever is signed in.
  ///   - signedOut: What a main window shows while that is `nil`.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - root: Says what it shows otherwise.
  public convenience init<State>(
    store: Store<State>, routes: Routes, middleware: [any AnyMiddleware] = [], allowsSeveral: Bool = true,
    user: @escaping @MainActor () -> (any Hashable)?, signedOut: NavigationState, fileID: StaticString = #fileID,
    line: UInt = #line, root: @escaping @MainActor () -> NavigationState
  ) {
    let user = UserSource { user().map { AnyHashable($0) } }
    store.userSource.value = Weak(user)
    let root = MainRoot(user: user, state: { $0 == nil ? signedOut : root() })
    self.init(
      store: store, routes: routes, middleware: middleware, allowsSeveral: allowsSeveral, root: root,
      at: CallSite(fileID, line))
  }

  private init<State>(
    store: Store<State>, routes: Routes, middleware: [any AnyMiddleware], allowsSeveral: Bool, root: MainRoot,
    at site: CallSite
  ) {
    self.store = store
    self.root = root
    self.allowsSeveral = allowsSeveral
    screens = WindowScreens(of: store)
    lifetime = Lifetime(clock: store.lifetime.clock)
    makeNavigator = {
      Navigator(id: $0, in: $1, store: store, routes: routes, showing: $2, middleware: middleware, at: site)
    }
    root.follow(in: lifetime) { [weak self] in
      for navigator in self?.navigators ?? [] { self?.updateRoot(of: navigator) }
    }
  }

  /// Waits until the store's first load is over, and returns the front window. It opens one if none was restored.
  ///
  /// A failure of the load goes to the persistence's `onError`. It is harmless to call this again.
  @discardableResult public func start() async -> Navigator {
    await waitForScreens()
    if front == nil { openWindow() }
    if store.saver?.isLoading == true { await withCheckedContinuation { caller in whenLoaded { caller.resume() } } }
    return front ?? openWindow()
  }

  /// Returns when there is something to show: the load is over, or the remembered screens have come.
  package func waitForScreens() async {
    guard let phase = store.saver?.launchPhase, store.saver?.isLoading == true else { return }
    let wait = lifetime.child()
    await withCheckedContinuation { caller in
      wait.onEnd { caller.resume() }
      phase.subscribe(in: wait) { if $0 == .firstScreens { wait.end() } }
      whenLoaded(wait.end)
    }
  }

  package func whenLoaded(_ body: @escaping @MainActor () -> Void) {
    if store.saver?.isLoading == true { store.pipeline.whenIdle(body) } else { body() }
  }

  package var userDescription: String? { withoutTracking { root.user?.read() }.map { "\($0)" } }

  package func makeRoot() -> NavigationState { root.current.state }

  /// The navigators of the open windows, from the back to the front.
  public var all: CurrentValue<[Navigator]> { published.readOnly }

  /// The navigator of the front window.
  public var front: Navigator? { navigators.last }

  /// The navigator of an open window.
  public subscript(id: WindowID) -> Navigator? { navigators.first { $0.id == id } }

  /// The navigator of the frontmost window that has `route` open anywhere, as to keep a document to one editor.
  public func navigator(showing route: any Route) -> Navigator? {
    navigators.last { $0.state.entriesAndFlows.contains { $0.route.isEqual(to: route) } }
  }

  /// Opens a main window or, if `id` is open already, brings that one to the front.
  @discardableResult public func openWindow(_ id: WindowID = WindowID()) -> Navigator {
    guard let navigator = self[id] else { return add(id, showing: makeRoot().renewed()) }
    navigator.bringToFront()
    return navigator
  }

  /// Opens a link in its ``Destination/window``, or else in the frontmost window that has its tab, and brings that to the
  /// front. If no window has the tab, it waits in the frontmost main window, which is opened if there is none.
  /// At launch it waits for the saved windows.
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    whenLoaded { [self] in
      let navigator =
        destination.window.flatMap { self[$0] }
        ?? navigators.last { !destination.navigates || $0.state.indexOfRoot(destination.root) != nil }
        ?? navigators.last { !$0.state.isForOneRoute } ?? openWindow()
      if destination.navigates { navigator.bringToFront() }
      navigator.open(destination, fileID: fileID, line: line)
    }
  }

  /// Closes a window permanently, whatever vetoes it. Its screens end, and every caller that awaits one gets `nil`.
  public func close(_ id: WindowID) {
    guard let navigator = self[id] else { return }
    navigators.removeAll { $0 === navigator }
    // Its requests so far are carried out first, and no screen ends while another is being built.
    navigator.store.pipeline.whenIdle {
      navigator.entries.closing(navigator.lifetime.end)
      navigator.entries.endAll()
    }
    publish()
  }

  /// Closes a window at the user's request, once each of its screens that vetoes has been asked and has proceeded.
  public func askToClose(_ id: WindowID) {
    self[id]?.send(.userClosedWindow)
  }

  /// Closes a window that was opened for one route, unless it is the last. At a logout it would otherwise become a second
  /// login window.
  func closeInsteadOfSettingRoot(of navigator: Navigator) -> Bool {
    guard navigator.state.isForOneRoute, navigators.count > 1 else { return false }
    close(navigator.id)
    return true
  }

  @discardableResult package func add(
    _ id: WindowID, showing state: NavigationState, isForOneRoute: Bool = false, prepare: (Navigator) -> Void = { _ in }
  ) -> Navigator {
    var state = state
    state.isForOneRoute = isForOneRoute
    let navigator = makeNavigator(id, self, state)
    navigator.mainRoot = root.current
    navigators.append(navigator)
    prepare(navigator)
    navigator.buildScreens()
    screens.showRequests()
    publish()
    return navigator
  }

  func didBringToFront(_ navigator: Navigator) {
    guard front !== navigator, self[navigator.id] === navigator else { return }
    navigators = navigators.filter { $0 !== navigator } + [navigator]
    publish()
  }

  /// Opens a window for the first of `entries`, or brings the one that it has to the front. A link's further screens follow.
  func openWindow(showing entries: [NavigationState.Entry], from source: Navigator) {
    let first = entries[0]
    guard !source.answers.isWithdrawn(first.id) else { return }
    if let existing = navigators.last(where: { $0.state.isForOneRoute && $0.state.indexOfRoot(first.route) != nil }) {
      if entries.count > 1 { existing.open(Destination(first.route, pushing: entries.dropFirst().map(\.route))) }
      return existing.bringToFront()
    }
    add(WindowID(), showing: NavigationState(roots: [.init(root: entries)]), isForOneRoute: true) {
      source.answers.handOver(first.id, to: $0)
    }
  }

  private func publish() {
    changes.send(())
    published.value = navigators
  }
}
