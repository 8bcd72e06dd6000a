/// What is known of one action, as given to ``Store/trace(in:_:)``.
public struct ActionTrace {
  /// How far an action has come.
  public enum Phase: Sendable {
    /// It is about to meet the first middleware.
    case began
    /// It reached its reducers, if it has any. Subscribers and observers have not been notified yet.
    case reduced
    /// The last of ``ActionTrace/middleware`` did not pass it on, or its ``Dispatcher/during(_:fileID:line:)`` dispatcher
    /// ended.
    case dropped
  }

  /// Unique among all the actions in the process.
  public let id: Int
  /// The ``id`` of the action that led to this one, directly or through async work.
  public let cause: Int?
  /// The file that dispatched it.
  public let fileID: String
  /// The line that dispatched it.
  public let line: UInt
  /// The action, or what middleware has put in its place.
  public internal(set) var action: any StoreAction
  /// How far it has come.
  public internal(set) var phase: Phase = .began
  /// The names of the middleware that it has met, in order.
  public internal(set) var middleware: [String] = []
  /// The names of the reducers that ran, in order.
  public internal(set) var reducers: [String] = []
}

extension Store {
  /// Calls `tracer` as each action begins, and again when it is reduced or dropped, with the state at that moment.
  ///
  /// A drop by middleware that had kept its interceptor is reported on a later turn of the main actor.
  /// A store that nobody traces pays next to nothing for this.
  public func trace(in lifetime: Lifetime, _ tracer: @escaping @MainActor (ActionTrace, State) -> Void) {
    pipeline.makeHook().beginnings.subscribe(in: lifetime) { [weak self] trace in
      if let self { tracer(trace, stateNode.value) }
    }
    onCommit(in: lifetime) { outcome, state in if let trace = outcome.trace { tracer(trace, state) } }
  }
}
