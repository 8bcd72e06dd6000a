/// A screen's, or a flow's, way to navigate. Every request names its entry, so a double tap counts once.
///
/// A request to open something is ignored unless the screen is at the top of its stack with no modal over it. A flow's
/// router asks in the name of the flow's highest screen, and ignores a request for the route that this screen shows.
/// Once the entry has ended, every request is ignored, and one that is awaited gives `nil`.
///
/// A router keeps neither its navigator nor its screen alive, so a view model can hold it.
@MainActor public struct Router<RouteType> {
  /// The route that the screen or flow was built from.
  public let route: RouteType
  /// The id of its entry.
  public let id: NavigationID
  /// Ends when the entry leaves the navigator. Subscribe and run work in it.
  public let lifetime: Lifetime
  /// The navigator, for requests that concern the whole window.
  public private(set) weak var navigator: Navigator?
  var isFlowRouter = false

  init(route: RouteType, id: NavigationID, lifetime: Lifetime, navigator: Navigator?) {
    self.route = route
    self.id = id
    self.lifetime = lifetime
    self.navigator = navigator
  }

  // MARK: Opening

  /// Pushes a screen or a flow.
  public func push(_ route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let asker = asker(for: route) else { return }
    send(.push(.init(route), from: asker), at: CallSite(fileID, line))
  }

  /// Presents a screen or a flow in a modal, with a stack of its own. The modal closes if this screen does.
  public func present(
    _ route: any Route, as style: ModalStyle = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    guard let asker = asker(for: route) else { return }
    send(.present(.init(.init(route), as: style), from: asker), at: CallSite(fileID, line))
  }

  /// Makes `routes` this screen's whole stack. Entries at the bottom whose routes are equal stay as they are.
  public func replaceStack(with routes: [any Route], fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    guard !routes.isEmpty else {
      return Misuse.report("A stack cannot be empty.", remedy: "Give at least one route, or call `dismiss`.", at: site)
    }
    send(.replaceStack(routes.map { .init($0) }, from: sourceEntry), at: site)
  }

  // MARK: Closing

  /// Closes this screen or flow and everything over it: pops it, or dismisses the modal that it is the first of.
  ///
  /// A caller that awaits it gets `nil`. The first screen of a tab or of the root stays.
  public func close(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.close(id), at: CallSite(fileID, line))
  }

  /// Closes everything over this screen, or over this flow's first screen.
  public func popToHere(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.popTo(id), at: CallSite(fileID, line))
  }

  /// Closes everything over the first screen of this screen's stack.
  public func popToRoot(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let first = stack?.entries.first else { return }
    send(.popTo(first.id), at: CallSite(fileID, line))
  }

  /// Closes the modal that this screen is in, if it is in one.
  public func dismiss(fileID: StaticString = #fileID, line: UInt = #line) {
    guard let stack, navigator?.state.modals.contains(where: { $0.stack.id == stack.id }) == true else { return }
    send(.close(stack.entries[0].id), at: CallSite(fileID, line))
  }

  /// Keeps the user, and deep links, from closing this screen or flow while `condition` holds.
  ///
  ///     router.vetoDismissal(while: hasChanges) { proceed in askToDiscard(ifYes: proceed) }
  ///
  /// ``close(fileID:line:)``, ``finish(with:fileID:line:)`` and a new root are not vetoed.
  ///
  /// - Parameters:
  ///   - condition: Whether to veto.
  ///   - onAttempt: Called each time the user, or a link, is refused. Its argument lets that attempt go ahead after all.
  public func vetoDismissal(
    while condition: some CurrentValueProtocol<Bool>,
    onAttempt: @escaping @MainActor (_ proceed: Command<Void>) -> Void = { _ in }
  ) {
    navigator?.entry(id)?.addVeto(while: condition, onAttempt: onAttempt)
  }

  // MARK: Who asks

  /// Not even middleware hears from an entry that has ended.
  func send(_ action: NavigationAction, at site: CallSite) {
    if !lifetime.isEnded { navigator?.send(action, at: site) }
  }

  private var stack: NavigationState.Stack? {
    guard let state = navigator?.state, let position = state.position(of: id) else { return nil }
    return state[stack: position.stack]
  }

  /// This entry or, for a flow, the highest of its own screens.
  private var sourceEntry: NavigationID {
    guard isFlowRouter, let navigator else { return id }
    return navigator.state.entries.last { navigator.entry($0.id)?.scope.flow == id }?.id ?? id
  }

  func asker(for route: any Route) -> NavigationID? {
    let sourceEntry = sourceEntry
    let isRepeat = sourceEntry != id && navigator?.entry(sourceEntry)?.router.route.isEqual(to: route) == true
    return isRepeat ? nil : sourceEntry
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
  /// Routers of one entry are equal, so an immutable view model can hold one.
  public nonisolated static func == (left: Router, right: Router) -> Bool { left.id == right.id }
}
