extension SignalProtocol where Failure == Never {
  /// Runs `next` once this signal has finished. However many are joined, the stack stays flat.
  public func concat(_ next: some SignalProtocol<Value, Never>) -> StreamSignal<Value> {
    stream.joined(with: next.stream, as: .concat)
  }
}

extension SignalProtocol {
  /// Runs `next` once this signal has finished without failing. However many are joined, the stack stays flat.
  @_disfavoredOverload
  public func concat<Next: SignalProtocol>(_ next: Next) -> PullSignal<Value> where Next.Value == Value {
    asPull.joined(with: next.asPull, as: .concat)
  }
}
