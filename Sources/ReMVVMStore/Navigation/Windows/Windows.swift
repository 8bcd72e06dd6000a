/// The windows of an app, each with a navigator of its own.
///
///     let windows = Windows(store: store, routes: routes) { .stack(FoldersRoute()) }
///     let main = windows.openWindow()
///     main.top.router.present(MessageRoute(id: 7), as: .window)
///
/// A front end follows ``all``, and shows a host for each navigator. This object retains the app's store and the
/// navigators. Deallocating it does not count as closing them, so saved windows come back at the next launch.
@MainActor public final class Windows {
  private let makeNavigator: @MainActor (WindowID, Windows, NavigationState) -> Navigator
  package let makeRoot: @MainActor () -> NavigationState
  package let allowsSeveral: Bool
  private let published = ValueSignal<[Navigator]>([])
  /// From the back to the front. It runs ahead of `published` while a window's first screens are being built.
  package private(set) var navigators: [Navigator] = []
  package let lifetime: Lifetime
  /// Sends whenever `navigators` has changed, before `all` does, and never after a delay.
  package let changes = PushSignal<Void>()

  /// Makes the set, with no window open yet.
  ///
  /// - Parameters:
  ///   - store: The app's store, which all windows share.
  ///   - routes: The app's screens and flows.
  ///   - middleware: Sees the ``NavigationAction``s of every window.
  ///   - allowsSeveral: `false` on a phone, where ``Presentation/window`` gives a sheet.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - root: Says what a new main window shows. It is asked each time, so it can depend on who is logged in.
  public init<State>(
    store: Store<State>, routes: Routes, middleware: [any AnyMiddleware] = [], allowsSeveral: Bool = true,
    fileID: StaticString = #fileID, line: UInt = #line, root: @escaping @MainActor () -> NavigationState
  ) {
    (makeRoot, self.allowsSeveral) = (root, allowsSeveral)
    lifetime = Lifetime(clock: store.lifetime.clock)
    makeNavigator = {
      Navigator(
        id: $0, in: $1, store: store, routes: routes, showing: $2, middleware: middleware, at: CallSite(fileID, line))
    }
  }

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
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    let navigator =
      destination.window.flatMap { self[$0] }
      ?? navigators.last { !destination.navigates || $0.state.indexOfRoot(destination.root) != nil }
      ?? navigators.last { !$0.state.isForOneRoute } ?? openWindow()
    if destination.navigates { navigator.bringToFront() }
    navigator.open(destination, fileID: fileID, line: line)
  }

  /// Closes a window permanently, whatever vetoes it. Its screens end, and every caller that awaits one gets `nil`.
  public func close(_ id: WindowID) {
    guard let navigator = self[id] else { return }
    navigators.removeAll { $0 === navigator }
    // Its requests so far are carried out first, and no screen ends while another is being built.
    navigator.store.whenIdle {
      navigator.lifetime.end()
      navigator.entries.endAll()
    }
    publish()
  }

  /// Closes a window at the user's request, once each of its screens that vetoes has been asked and has proceeded.
  public func askToClose(_ id: WindowID) {
    askToClose(id, passing: [])
  }
}

extension Windows {
  private func askToClose(_ id: WindowID, passing agreed: Set<NavigationID>) {
    guard let navigator = self[id] else { return }
    navigator.publishVetoes()
    navigator.store.whenIdle { [weak self] in
      guard let veto = navigator.state.vetoes.last(where: { !agreed.contains($0.id) }) else {
        return self?.close(id) ?? ()
      }
      navigator.ask(veto.id) { $0.windows?.askToClose(id, passing: agreed.union([veto.id])) }
    }
  }

  /// Closes a window that was opened for one route, unless it is the last. At a logout it would otherwise become a second
  /// login window.
  func closeInsteadOfSettingRoot(of navigator: Navigator) -> Bool {
    guard navigator.state.isForOneRoute, navigators.count > 1 else { return false }
    close(navigator.id)
    return true
  }

  @discardableResult
  package func add(
    _ id: WindowID, showing state: NavigationState, isForOneRoute: Bool = false, prepare: (Navigator) -> Void = { _ in }
  ) -> Navigator {
    let navigator = makeNavigator(
      id, self, state.inNewWindow(canOpenWindows: allowsSeveral, isForOneRoute: isForOneRoute))
    navigators.append(navigator)
    prepare(navigator)
    navigator.buildScreens()
    publish()
    return navigator
  }

  func didBringToFront(_ navigator: Navigator) {
    guard front !== navigator, self[navigator.id] === navigator else { return }
    navigators = navigators.filter { $0 !== navigator } + [navigator]
    publish()
  }

  /// A request for a window passes the middleware of the window that asks, as a modal that the reducer leaves out.
  func openWindow(requestedBy action: NavigationAction, from source: Navigator) {
    guard allowsSeveral, case .present(let modal, let presenter) = action, modal.presentation.kind == .window,
      source.state.position(ofUncovered: presenter) != nil, !source.answers.isWithdrawn(modal.stack.top.id)
    else { return }
    let entry = modal.stack.top
    if let existing = navigators.last(where: { $0.state.isForOneRoute && $0.state.indexOfRoot(entry.route) != nil }) {
      return existing.bringToFront()
    }
    let (id, state) = (WindowID(), NavigationState(roots: [.init(root: [entry])], hasTabs: false, selectedIndex: 0))
    add(id, showing: state, isForOneRoute: true) {
      source.answers.handOver(entry.id, to: $0.answers) { [weak self] in self?.close(id) }
    }
  }

  /// The first screen of a stack cannot close, so a window that was opened for it closes instead.
  func closeWindow(of navigator: Navigator, ifClosedBy action: NavigationAction) {
    let state = navigator.state
    switch action {
    case .close(let id) where state.isWindowRoot(id), .finish(let id, _) where state.isWindowRoot(id):
      close(navigator.id)
    case .userClosed(let id) where state.isWindowRoot(id): askToClose(navigator.id)
    default: break
    }
  }

  private func publish() {
    changes.send(())
    published.value = navigators
  }
}
