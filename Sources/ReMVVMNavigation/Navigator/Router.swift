/// Navigates on behalf of a screen or a flow. Every request carries the id of its entry, so a double tap counts once.
///
/// A request to open something is ignored unless the screen is at the top of its stack with no modal above it. A flow's
/// router sends its requests from the flow's topmost screen, and ignores a request for the route that this screen
/// already shows. Once the entry has ended, every request is ignored, and an awaited one returns `nil`.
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
  var isFlowRouter = false
  /// Retains the navigator of a preview, which has no other owner once the screen has closed.
  var previewNavigator: Navigator?

  init(route: RouteType, id: NavigationID, lifetime: Lifetime, navigator: Navigator?) {
    self.route = route
    self.id = id
    self.lifetime = lifetime
    self.navigator = navigator
  }

  // MARK: Opening

  /// Pushes a screen or a flow.
  public func push(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let source = sourceEntry(toOpen: route) else { return }
    send(.push(.init(route), from: source), at: CallSite(fileID, line))
  }

  /// Presents a screen or a flow in a modal, with a stack of its own. The modal closes if this screen does.
  public func present(
    _ route: any Route, as style: ModalStyle = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    guard let source = sourceEntry(toOpen: route) else { return }
    send(.present(.init(.init(route), as: style), from: source), at: CallSite(fileID, line))
  }

  /// Replaces this screen's whole stack with `routes`. Entries at the bottom whose routes are equal keep their screens.
  public func replaceStack(with routes: [any Route], fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    guard !routes.isEmpty else {
      return Misuse.report("A stack cannot be empty.", remedy: "Give at least one route, or call `dismiss`.", at: site)
    }
    send(.replaceStack(routes.map { .init($0) }, from: sourceEntry), at: site)
  }

  // MARK: Closing

  /// Closes this screen or flow and the screens above it. If it is the first screen of a modal, the modal is dismissed.
  ///
  /// A caller that awaits it gets `nil`. The first screen of a tab or of the root cannot be closed.
  public func close(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.close(id), at: CallSite(fileID, line))
  }

  /// Closes the screens above this screen, or above this flow's first screen.
  public func popToHere(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.popTo(id), at: CallSite(fileID, line))
  }

  /// Closes the screens above the first screen of this screen's stack.
  public func popToRoot(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let first = stack?.entries.first else { return }
    send(.popTo(first.id), at: CallSite(fileID, line))
  }

  /// Closes the modal that this screen is in, if it is in one.
  public func dismiss(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let stack, navigator?.state.modals.contains(where: { $0.stack.id == stack.id }) == true else { return }
    send(.close(stack.entries[0].id), at: CallSite(fileID, line))
  }

  // MARK: Sending requests

  /// Drops the requests of an entry that has ended, so that they do not even reach middleware. One that was ended by
  /// hand is still in the navigator, and may leave it.
  func send(_ action: NavigationAction, at site: CallSite) {
    guard let navigator, !navigator.lifetime.isEnded else { return }
    if !lifetime.isEnded || (action.onlyCloses && navigator.entry(id) != nil) { navigator.send(action, at: site) }
  }

  private var stack: NavigationState.Stack? {
    guard let state = navigator?.state, let position = state.position(of: id) else { return nil }
    return state[stack: position.stack]
  }

  /// The entry that requests are sent from: this one or, for a flow's router, the topmost of the flow's own screens.
  private var sourceEntry: NavigationID {
    guard isFlowRouter, let navigator else { return id }
    return navigator.state.entries.last { navigator.entry($0.id)?.scope.flow == id }?.id ?? id
  }

  /// The entry to open `route` from, or `nil` if the request is a flow's double tap.
  ///
  /// The reducer ignores a screen's second tap because its source is covered by then. A flow's source moves up with
  /// each screen that it opens, so its second tap is recognised by the route instead.
  func sourceEntry(toOpen route: any Route) -> NavigationID? {
    let source = sourceEntry
    let isRepeat = source != id && navigator?.entry(source)?.router.route.isEqual(to: route) == true
    return isRepeat ? nil : source
  }

  func with<Other>(_ route: Other) -> Router<Other> {
    Router<Other>(route: route, id: id, lifetime: lifetime, navigator: navigator)
  }

  func typed<Typed>(isFlowRouter: Bool) -> Router<Typed>? {
    var typed = (route as? Typed).map(with)
    typed?.isFlowRouter = isFlowRouter
    return typed
  }
}

extension Router: Equatable {
  /// Routers of the same entry are equal, so an `Equatable` view model can store one.
  public nonisolated static func == (left: Router, right: Router) -> Bool { left.id == right.id }
}
