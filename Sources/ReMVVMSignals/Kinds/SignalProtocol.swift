/// Values over time, on the main actor. Every kind of signal conforms, and so has every operator that suits it.
///
/// To make a signal of your own, wrap a callback in a ``PullSignal`` or feed a ``PushSignal``.
@MainActor public protocol SignalProtocol<Value, Failure> {
  /// What it sends.
  associatedtype Value
  /// How it can fail: `Never`, or `any Error` for a pull signal.
  associatedtype Failure: Error

  /// The same values as a plain stream, with no way to send and no current value.
  var stream: AnySignal<Value, Failure> { get }
}

extension SignalProtocol where Failure == Never {
  /// Calls `receive` with each value until the signal finishes or `lifetime` ends, and never afterwards.
  ///
  /// Calls never overlap: a value sent during a call waits its turn. The lifetime keeps `receive` until then.
  @inlinable public func subscribe(in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void) {
    stream.subscribe(in: lifetime, receive, finish: { _ in })
  }
}

extension SignalProtocol where Failure == any Error {
  /// Runs the signal, calling `receive` with each value, and `recover` if it fails. Ending `lifetime` cancels it.
  @inlinable public func subscribe(
    in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void,
    catch recover: @escaping @MainActor (any Error) -> Void
  ) {
    stream.subscribe(in: lifetime, receive, finish: { $0.map(recover) })
  }

  /// A pull signal can fail, so it cannot be subscribed to without a plan for that.
  @available(*, unavailable, message: "This signal can fail. Add a `catch:` closure, or use `catch` or `results()`.")
  public func subscribe(in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void) {}
}
