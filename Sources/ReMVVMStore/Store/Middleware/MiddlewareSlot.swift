/// One middleware, of either kind, in its place in a store.
@MainActor @usableFromInline final class MiddlewareSlot {
  @usableFromInline typealias Call = @MainActor (any StoreAction, MiddlewareInvocation) -> Void

  private let middleware: any AnyMiddleware
  let position: Int
  @usableFromInline let handles: (any StoreAction) -> Bool
  private let call: Call
  /// Reused for one action after another, until the middleware keeps it. A store runs only one action at a time.
  private var invocation = MiddlewareInvocation()

  @usableFromInline init(
    _ middleware: any AnyMiddleware, position: Int, handles: @escaping (any StoreAction) -> Bool, call: @escaping Call
  ) {
    self.middleware = middleware
    self.position = position
    self.handles = handles
    self.call = call
  }

  var name: String { middleware.name }

  func receive(_ pending: PendingAction) {
    invocation.begin(for: pending)
    call(pending.action, invocation)
    // Nothing else refers to it, so the middleware has not kept its interceptor.
    if isKnownUniquelyReferenced(&invocation) { return invocation.reset() }
    let kept = exchange(&invocation, with: MiddlewareInvocation())
    kept.isLate = true
    if let pending = kept.pending { pending.suspend() }
  }
}

extension MiddlewareSlot {
  /// Fails, with a report, for middleware that was written for another state.
  @inlinable static func make<State>(
    _ middleware: any AnyMiddleware, position: Int, stateNode: SourceNode<State>, dispatcher: Dispatcher,
    at site: CallSite
  ) -> MiddlewareSlot? {
    if let typed = middleware as? any Middleware {
      return make(typed: typed, position: position, stateNode: stateNode, dispatcher: dispatcher, at: site)
    }
    let read: @MainActor () -> State = { stateNode.value }
    return MiddlewareSlot(middleware, position: position) { _ in
      true
    } call: { action, invocation in
      withValueOffStack(stateNode.value) {
        middleware.onNext(
          for: $0, action: action, interceptor: Interceptor(invocation, read: read), dispatcher: dispatcher)
      }
    }
  }

  @usableFromInline static func make<Typed: Middleware, State>(
    typed middleware: Typed, position: Int, stateNode: SourceNode<State>, dispatcher: Dispatcher, at site: CallSite
  ) -> MiddlewareSlot? {
    guard let stateNode = stateNode as? SourceNode<Typed.State> else {
      Misuse.report(
        "\(middleware.name) is written for \(Typed.State.self), but the store holds \(State.self), so it will not run.",
        remedy: "Attach it to its slice with `.at(\\\(State.self).slice)`.", at: site)
      return nil
    }
    let read: @MainActor () -> Typed.State = { stateNode.value }
    return MiddlewareSlot(middleware, position: position) {
      $0 is Typed.Action
    } call: { action, invocation in
      guard let action = action.cast(to: Typed.Action.self) else { return invocation.proceed(at: site) }
      let interceptor = Interceptor<Typed.Action, Typed.State>(invocation, read: read)
      withValueOffStack(stateNode.value) {
        middleware.onNext(for: $0, action: action, interceptor: interceptor, dispatcher: dispatcher)
      }
    }
  }
}
