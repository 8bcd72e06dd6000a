/// One middleware, of either kind, in its place in a store.
@MainActor final class MiddlewareSlot {
  let position: Int
  private(set) var handles: (any StoreAction) -> Bool = { _ in true }
  private let middleware: any AnyMiddleware
  private var call: @MainActor (any StoreAction, MiddlewareInvocation) -> Void
  /// Reused for one action after another, until the middleware keeps it. A store runs only one action at a time.
  private var invocation: MiddlewareInvocation = MiddlewareInvocation()

  /// Fails, with a report, for middleware that was written for another state.
  init?<State>(_ middleware: any AnyMiddleware, position: Int, in store: Store<State>, at site: CallSite) {
    self.middleware = middleware
    self.position = position
    let read: @MainActor () -> State = { [node = store.stateNode] in node.value }
    call = { [dispatcher = store.dispatcher] action, invocation in
      let interceptor = Interceptor<any StoreAction, State>(invocation: invocation, read: read)
      withValueOffStack(read()) {
        middleware.onNext(for: $0, action: action, interceptor: interceptor, dispatcher: dispatcher)
      }
    }
    if let typed = middleware as? any Middleware, !narrow(to: typed, in: store, at: site) { return nil }
  }

  private func narrow<Typed: Middleware, State>(to middleware: Typed, in store: Store<State>, at site: CallSite) -> Bool
  {
    guard let node = store.stateNode as? SourceNode<Typed.State> else {
      Misuse.report(
        "\(name) is written for \(Typed.State.self), but the store holds \(State.self), so it will not run.",
        remedy: "Attach it to its slice with `.at(\\\(State.self).slice)`.", at: site)
      return false
    }
    let read: @MainActor () -> Typed.State = { node.value }
    handles = { $0 is Typed.Action }
    call = { [dispatcher = store.dispatcher] action, invocation in
      guard let action = action.cast(to: Typed.Action.self) else { return invocation.proceed(at: site) }
      let interceptor = Interceptor<Typed.Action, Typed.State>(invocation: invocation, read: read)
      withValueOffStack(read()) {
        middleware.onNext(for: $0, action: action, interceptor: interceptor, dispatcher: dispatcher)
      }
    }
    return true
  }

  var name: String { middleware.name }

  func receive(_ pending: PendingAction) {
    let action = pending.action
    invocation.pending = pending
    invocation.actionType = type(of: action)
    call(action, invocation)
    // If nothing else refers to it, the middleware has not kept its interceptor.
    if isKnownUniquelyReferenced(&invocation) { return extendLifetime(invocation.pending.take()) }
    let kept = exchange(&invocation, with: MiddlewareInvocation())
    kept.isLate = true
    if let pending = kept.pending { pending.suspend() }
  }
}
