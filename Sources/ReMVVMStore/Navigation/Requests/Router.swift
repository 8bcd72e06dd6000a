/// Navigates on behalf of a screen or a flow. Every request carries the id of its entry, so a double tap counts once.
///
/// A request to open something is ignored unless the screen is at the top of its stack, or of its column, with no modal
/// above it. A flow's router sends its requests from the flow's topmost screen, and ignores a request for the route
/// that this screen already shows. Once the entry has ended, every request is ignored, and an awaited one returns
/// `nil`.
///
/// A router retains neither its navigator nor its screen, so a view model can store it without a retain cycle.
@MainActor public struct Router<RouteType> {
  /// The route that the screen or flow was built from.
  public let route: RouteType
  /// The id of its entry.
  public let id: NavigationID
  /// Ends when the entry leaves the navigator. Subscribe and run work in it.
  ///
  /// Ending it yourself closes the screen on a later turn. Until then the router can still close or finish it. The
  /// first screen of a tab or of the root cannot be closed, so it stays and does nothing.
  public let lifetime: Lifetime
  /// The navigator, for requests that concern the whole window.
  public private(set) weak var navigator: Navigator?
  var isFlowRouter: Bool = false
  var isAnimated: Bool = true
  /// Retains the navigator of a preview, which has no other owner once the screen has closed.
  var previewNavigator: Navigator?

  /// The same router, except that what it opens appears at once: `router.withoutAnimation.push(route)`.
  public var withoutAnimation: Router {
    var router = self
    router.isAnimated = false
    return router
  }

  /// Calls `action` whenever the user taps this screen's tab while it is selected, as to scroll up or go back to the root.
  ///
  /// A screen that it would close is asked first, if it vetoes. The closure is released when the screen closes, so it may
  /// capture its model strongly.
  public func onSelectedTabTap(_ action: @escaping @MainActor () -> Void) {
    navigator?.entries[id]?.tabTaps.subscribe(in: lifetime) { _ in
      Navigator.isInTabTap.withValue(true, operation: action)
    }
  }

  // MARK: Opening

  /// Pushes a screen or a flow. In a split view it stays in this column, and later columns close unless they veto.
  public func push(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return }
    send(.push(makeEntry(route), from: source), at: CallSite(fileID, line))
  }

  /// Presents a screen or a flow in a modal with a stack of its own, or in a window.
  ///
  /// A modal closes if this screen does, unless it vetoes that.
  public func present(
    _ route: any Route, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    if route is any LockRoute { return navigator?.present(route, fileID: fileID, line: line) ?? () }
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return }
    send(request(toPresent: makeEntry(route), as: presentation, from: source), at: CallSite(fileID, line))
  }

  // MARK: Closing

  /// Closes this screen or flow and the screens above it. If it is the first screen of a modal, the modal is dismissed.
  ///
  /// A caller that awaits it gets `nil`. The first screen of a tab or of the root cannot be closed. That of a
  /// window which was opened for it closes the window.
  public func close(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.close(id), at: CallSite(fileID, line))
  }

  /// Closes the screens above this screen, or above this flow's first screen.
  public func popToHere(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.popTo(id), at: CallSite(fileID, line))
  }

  /// Closes the screens above the first screen of this screen's stack, or of its column.
  public func popToRoot(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let state = navigator?.state, let position = state.position(of: id) else { return }
    let stack = state[stack: position.stack]
    send(.popTo(stack.entries[stack.firstIndex(inColumnOf: position.entry)].id), at: CallSite(fileID, line))
  }

  /// Closes the modal that this screen is in, if it is in one, or else the window that was presented in a modal's place.
  public func dismiss(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let state = navigator?.state, let stack = state.position(of: id)?.stack,
      stack >= state.roots.count || state.isForOneRoute
    else { return }
    let first = state[stack: stack].entries[0]
    // Only its own router lifts a lock.
    send(
      state.isLock(first.id) && !first.isOrCarries(id) ? .popTo(first.id) : .close(first.id), at: CallSite(fileID, line)
    )
  }

  // MARK: Sending requests

  /// Drops the requests of an entry that has ended, so that they do not even reach middleware. One that was ended by
  /// hand is still in the navigator, and may leave it.
  func send(_ action: NavigationAction, at site: CallSite) {
    guard let navigator else { return }
    let isInNavigator = isFlowRouter ? navigator.entries[id] != nil : navigator.entry(id) != nil
    switch action {
    case .close where isInNavigator, .finish where isInNavigator, .popTo where isInNavigator: break
    default: guard !lifetime.isEnded else { return ignore(action, because: .ended, at: site) }
    }
    navigator.send(action, at: site)
  }

  /// Notifies a test of a request that does not reach the navigator.
  func ignore(_ action: NavigationAction, because reason: IgnoredRequest.Reason, at site: CallSite) {
    navigator?.ignoredRequests.send(IgnoredRequest(action: action, reason: reason, site: site, router: id))
  }

  func makeEntry(_ route: any Route, isAwaited: Bool = false) -> NavigationState.Entry {
    NavigationState.Entry(route: route, isAwaited: isAwaited, isAnimated: isAnimated)
  }

  func request(toPresent entry: NavigationState.Entry, as style: Presentation, from source: NavigationID)
    -> NavigationAction
  {
    style == .window ? .openWindow(entry, from: source) : .present(entry, as: style, from: source)
  }

  /// The entry that requests are sent from: this one or, for a flow's router, the topmost of the flow's own screens.
  var sourceEntry: NavigationID {
    guard isFlowRouter, let navigator else { return id }
    return navigator.state.entries.last { navigator.entries[$0.id]?.scope.flow == id }?.id ?? id
  }

  /// The entry to open `route` from, or `nil` if the request is a flow's double tap.
  ///
  /// The reducer ignores a screen's second tap because its source is covered by then. A flow's source moves up with
  /// each screen that it opens, so its second tap is recognised by the route instead.
  func sourceEntry(toOpen route: any Route, at site: CallSite) -> NavigationID? {
    let source = sourceEntry
    let isRepeat = source != id && navigator?.entry(source)?.router.route.isEqual(to: route) == true
    if isRepeat { ignore(.push(makeEntry(route), from: id), because: .covered, at: site) }
    return isRepeat ? nil : source
  }

  package func with<Other>(_ route: Other, isFlowRouter: Bool = false) -> Router<Other> {
    Router<Other>(route: route, id: id, lifetime: lifetime, navigator: navigator, isFlowRouter: isFlowRouter)
  }
}

extension Router: Equatable {
  /// Routers of the same entry are equal, so an `Equatable` view model can store one.
  public nonisolated static func == (left: Router, right: Router) -> Bool { left.id == right.id }
}
