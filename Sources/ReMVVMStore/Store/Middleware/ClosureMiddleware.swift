/// Middleware for one type of action, made of a closure.
///
///     let membersOnly = ClosureMiddleware { (state: AppState, action: Borrow, interceptor, dispatcher) in
///       if state.member != nil { interceptor.next() }
///     }
///
/// The closure is the ``Middleware/onNext(for:action:interceptor:dispatcher:)`` of a ``Middleware``, with the same rules.
/// Traces and reports name it by its file and line.
public struct ClosureMiddleware<Action, State>: Middleware, NamedMiddleware {
  private let body: @MainActor (State, Action, Interceptor<Action, State>, Dispatcher) -> Void
  private let site: CallSite

  /// Makes middleware that calls `body` for each `Action`. The action is dropped unless that calls `interceptor.next()`.
  public init(
    fileID: StaticString = #fileID, line: UInt = #line,
    _ body:
      @escaping @MainActor (
        _ state: State, _ action: Action, _ interceptor: Interceptor<Action, State>, _ dispatcher: Dispatcher
      ) -> Void
  ) {
    self.body = body
    site = CallSite(fileID, line)
  }

  /// Calls the closure.
  public func onNext(for state: State, action: Action, interceptor: Interceptor<Action, State>, dispatcher: Dispatcher)
  {
    body(state, action, interceptor, dispatcher)
  }

  var customName: String { "middleware at \(site)" }
}
