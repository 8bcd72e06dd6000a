/// One middleware, of either kind, in its place in a store.
@MainActor final class MiddlewareSlot {
  let middleware: any AnyMiddleware
  let position: Int
  let handles: (any StoreAction) -> Bool
  private let call: ActionPipeline.MiddlewareCall
  /// Reused for one action after another, until the middleware keeps it. A store runs only one action at a time.
  private var invocation: MiddlewareInvocation = MiddlewareInvocation()

  init(
    _ middleware: any AnyMiddleware, position: Int, handles: @escaping (any StoreAction) -> Bool,
    call: @escaping ActionPipeline.MiddlewareCall
  ) {
    self.middleware = middleware
    self.position = position
    self.handles = handles
    self.call = call
  }

  func receive(_ pending: PendingAction) {
    invocation.pending = pending
    invocation.actionType = pending.actionType
    call(pending.action, invocation)
    // If nothing else refers to it, the middleware has not kept its interceptor.
    if isKnownUniquelyReferenced(&invocation) { return extendLifetime(invocation.pending.take()) }
    let kept = exchange(&invocation, with: MiddlewareInvocation())
    kept.isLate = true
    if let pending = kept.pending { pending.suspend() }
  }
}

extension Store {
  @inlinable func add(_ middleware: any AnyMiddleware, at site: CallSite) {
    if let typed = middleware as? any Middleware { return add(typed: typed, at: site) }
    let read: @MainActor () -> State = { [stateNode] in stateNode.value }
    pipeline.add(middleware) { _ in
      true
    } call: { [stateNode, dispatcher] action, invocation in
      withValueOffStack(stateNode.value) {
        middleware.onNext(for: $0, action: action, interceptor: Interceptor(invocation, read), dispatcher: dispatcher)
      }
    }
  }

  /// Middleware that was written for another state is reported, and left out.
  @usableFromInline func add<Typed: Middleware>(typed middleware: Typed, at site: CallSite) {
    guard let node = stateNode as? SourceNode<Typed.State> else {
      return Misuse.report(
        "\(middleware.name) is written for \(Typed.State.self), but the store holds \(State.self), so it will not run.",
        remedy: "Attach it to its slice with `.at(\\\(State.self).slice)`.", at: site)
    }
    let read: @MainActor () -> Typed.State = { node.value }
    pipeline.add(middleware) {
      $0 is Typed.Action
    } call: { [dispatcher] action, invocation in
      guard let action = action.cast(to: Typed.Action.self) else { return invocation.proceed(at: site) }
      withValueOffStack(read()) {
        middleware.onNext(for: $0, action: action, interceptor: Interceptor(invocation, read), dispatcher: dispatcher)
      }
    }
  }
}
