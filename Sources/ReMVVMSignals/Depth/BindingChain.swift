/// Keeps the stack flat when signals or stores are bound one to the next, thousands deep.
@MainActor private enum BindingChain {
  private static var depth = 0
  private static let trampoline = Trampoline()

  /// Calls `send` at once or, far down a chain, before the outermost binding returns.
  static func pass<Value>(_ value: Value, to send: @escaping @MainActor (Value) -> Void) {
    guard depth < Relay.interval else { return trampoline.run { send(value) } }
    depth += 1
    send(value)
    depth -= 1
  }
}

extension SignalProtocol where Failure == Never {
  /// Subscribes a closure that does nothing but send the value on.
  package func forward(in lifetime: Lifetime, to send: @escaping @MainActor (Value) -> Void) {
    subscribe(in: lifetime) { BindingChain.pass($0, to: send) }
  }
}
