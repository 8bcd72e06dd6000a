/// A middleware's one chance to pass an action on.
///
/// Called within `onNext`, `next` runs the remaining middleware, the reducers and the observers before it returns.
/// Called later, it is queued like a newly dispatched action. A second call is ``Misuse`` and does nothing.
/// An interceptor does not retain the store.
@MainActor public struct Interceptor<Action, State> {
  @usableFromInline let invocation: MiddlewareInvocation
  @usableFromInline let read: @MainActor () -> State

  @inlinable init(_ invocation: MiddlewareInvocation, _ read: @escaping @MainActor () -> State) {
    self.invocation = invocation
    self.read = read
  }

  /// Passes the action on.
  ///
  /// - Parameters:
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - completion: Called with the new state after the observers, and after the completions of later middleware. It
  ///     is not called if later middleware drops the action.
  @inlinable public func next(
    fileID: StaticString = #fileID, line: UInt = #line, completion: (@MainActor (State) -> Void)? = nil
  ) {
    if let completion { add(completion) }
    invocation.proceed(at: CallSite(fileID, line))
  }

  /// Passes `action` on in place of the original. It continues with the middleware after this one.
  public func next(
    action: Action, fileID: StaticString = #fileID, line: UInt = #line, completion: (@MainActor (State) -> Void)? = nil
  ) {
    let site = CallSite(fileID, line)
    guard let action = action as? any StoreAction else {
      return Misuse.report(
        "\(type(of: action as Any)) cannot replace an action.", remedy: "Conform it to StoreAction.", at: site)
    }
    if let completion { add(completion) }
    if let pending = invocation.pending { pending.replaceAction(with: action) }
    invocation.proceed(at: site)
  }

  @usableFromInline func add(_ completion: @escaping @MainActor (State) -> Void) {
    invocation.pending?.completions.append { [read] in completion(read()) }
  }
}

/// One call of one middleware's `onNext`. It is what an `Interceptor` refers to.
@MainActor @usableFromInline final class MiddlewareInvocation {
  /// `nil` once the action has been passed on.
  var pending: PendingAction?
  var actionType: Any.Type = Never.self
  /// Whether `onNext` has returned.
  var isLate: Bool = false

  @usableFromInline func proceed(at site: CallSite) {
    guard let pending = pending.take() else {
      return Misuse.report(
        "Middleware called `next` twice for \(actionType), so the second call did nothing.",
        remedy: "Call `next` once, and dispatch anything further.", at: site)
    }
    // Middleware may call `next` from a subscriber.
    guard isLate else { return Graph.isDelivering ? Graph.withOwnDeliveryQueue(pending.advance) : pending.advance() }
    pending.resume(at: site)
  }
}
