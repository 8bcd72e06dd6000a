/// The screens that belong to no other screen, for one navigator or for all of an app's windows.
///
/// Callers that ask for equal routes share one request. A lock is shown in every window, and any other screen in the one
/// that was in front. A request ends as soon as its modal has gone from a window that showed it, and then leaves the others.
@MainActor final class WindowScreens {
  @MainActor private final class Request {
    let id: NavigationID = NavigationID()
    let route: any Route
    let presentation: Presentation
    let site: CallSite
    var callers: [Promise<Any?>] = []
    /// Whether it stays when its callers have all left.
    var isKept: Bool
    /// The windows that it was sent to, and whether each has reduced that.
    var windows: [WindowID: Bool] = [:]

    init(_ route: any Route, as presentation: Presentation, at site: CallSite) {
      self.route = route
      self.presentation = route is any LockRoute ? .fullScreen : presentation == .window ? .sheet : presentation
      self.site = site
      isKept = route is any LockRoute
    }

    var isLock: Bool { route is any LockRoute }
  }

  private weak var store: (any AnyStore)?
  private let lifetime: Lifetime
  private var requests: [Request] = []
  private var known: [Weak<Navigator>] = []

  init<State>(of store: Store<State>) {
    self.store = store
    lifetime = Lifetime(clock: store.lifetime.clock)
  }

  private var navigators: [Navigator] { known.compactMap(\.object).filter { !$0.lifetime.isEnded } }

  // MARK: Requests

  func present(_ route: any Route, as presentation: Presentation, at site: CallSite) {
    request(route, as: presentation, at: site)?.isKept = true
    showRequests()
  }

  /// - Parameter screens: Reads a weak reference, so that waiting does not retain the windows.
  static func answer<Next: AnsweringRoute>(
    to route: Next, as presentation: Presentation, in screens: () -> WindowScreens?, at site: CallSite
  ) async -> Next.Answer? {
    guard !Task.isCancelled, let request = screens()?.request(route, as: presentation, at: site) else { return nil }
    let caller = Promise<Any?>()
    request.callers.append(caller)
    let wait = screens()?.lifetime.child()
    wait?.onEnd { caller.fulfil(nil) }
    defer { wait?.end() }
    screens()?.showRequests()
    if let answer = await caller.value(isOpenEnded: true) { return answer as? Next.Answer }
    request.callers.removeAll { $0 === caller }
    if request.callers.isEmpty, !request.isKept { screens()?.abandon(request) }
    return nil
  }

  /// `nil` for work that began for an earlier account, which must not get the present one's answer.
  private func request(_ route: any Route, as presentation: Presentation, at site: CallSite) -> Request? {
    guard route is any LockRoute || store?.isCallerFromEarlierAccount != true else { return nil }
    if let request = requests.first(where: { $0.route.isEqual(to: route) }) { return request }
    requests.append(Request(route, as: presentation, at: site))
    return requests.last
  }

  private func abandon(_ request: Request) {
    let shown = navigators.compactMap { window in
      window.state.modals.first { $0.request == request.id }.map { (window, $0.stack.entries[0].id) }
    }
    if let (window, entry) = shown.first { window.withdraw(entry) } else { end(request, with: nil) }
  }

  // MARK: Following the windows

  func add(_ navigator: Navigator) {
    known = known.filter { $0.object != nil } + [Weak(navigator)]
    navigator.lifetime.onEnd { [weak self, id = navigator.id] in
      for request in self?.requests ?? [] where request.windows.removeValue(forKey: id) != nil && !request.isLock {
        self?.end(request, with: nil)
      }
    }
  }

  /// Sends each request to the windows that should show it. Call it when a window has opened.
  func showRequests() {
    for request in requests where request.isLock || request.windows.isEmpty {
      let front = navigators.last.map { [$0.windows?.front ?? $0] } ?? []
      for window in request.isLock ? navigators : front where request.windows[window.id] == nil {
        request.windows[window.id] = false
        // A lock comes at once, since the system may be about to take a picture of the window.
        let entry = NavigationState.Entry(
          route: request.route, isAwaited: !request.callers.isEmpty, isAnimated: !request.isLock)
        Origin.with(nil) {
          window.send(.presentOnWindow(entry, as: request.presentation, request: request.id), at: request.site)
        }
      }
    }
  }

  /// Call after each action of a window.
  func update(after commit: ActionOutcome, in window: Navigator) {
    if case .presentOnWindow(_, _, let id)? = commit.dispatched as? NavigationAction {
      // It may have ended while it was queued.
      if let request = requests.first(where: { $0.id == id }) { request.windows[window.id] = true } else { close(id) }
    }
    for request in requests where request.windows[window.id] == true {
      guard !window.state.modals.contains(where: { $0.request == request.id }) else { continue }
      guard !commit.isDropped, case .finish(_, let answer)? = commit.action as? NavigationAction else {
        end(request, with: nil)
        continue
      }
      end(request, with: answer)
    }
  }

  private func end(_ request: Request, with answer: Any?) {
    requests.removeAll { $0 === request }
    close(request.id)
    for caller in request.callers { caller.fulfil(answer) }
  }

  private func close(_ request: NavigationID) {
    for window in navigators {
      if let modal = window.state.modals.first(where: { $0.request == request }) {
        window.send(.close(modal.stack.entries[0].id))
      }
    }
  }
}
