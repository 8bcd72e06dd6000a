/// The receiving end of one run of a signal.
@MainActor @usableFromInline package struct Sink<Value, Failure: Error> {
  @usableFromInline package let scope: Scope
  /// For a caller that has just checked that the scope has not ended. Others use `send`.
  @usableFromInline package let receive: @MainActor (Value) -> Void
  @usableFromInline let end: @MainActor (Failure?) -> Void

  @inlinable package init(
    scope: Scope, send: @escaping @MainActor (Value) -> Void, finish: @escaping @MainActor (Failure?) -> Void
  ) {
    self.scope = scope
    receive = send
    end = finish
  }

  /// Makes a sink in a new child of `parent`, which it ends when the run finishes.
  @inlinable init(
    inChildOf parent: Scope, send: @escaping @MainActor (Value) -> Void, finish: @escaping @MainActor (Failure?) -> Void
  ) {
    let scope = parent.child()
    self.init(scope: scope, send: send) { failure in
      scope.end()
      if !parent.isEnded { finish(failure) }
    }
  }

  /// Any closure of the user's may end the scope while a value is on its way, so every step checks again.
  @inlinable package func send(_ value: Value) {
    if !scope.isEnded { receive(value) }
  }

  /// Takes the failure, or `nil` for a normal end.
  @inlinable package func finish(_ failure: Failure?) {
    if !scope.isEnded { end(failure) }
  }

  @inlinable func take(_ message: Message<Value, Failure>) {
    switch message {
    case .value(let value): send(value)
    case .finish(let failure): finish(failure)
    }
  }
}

/// A call to a sink, kept for later.
@usableFromInline enum Message<Value, Failure: Error> {
  case value(Value)
  case finish(Failure?)
}
