/// Keeps the stack flat when signals or stores feed one another directly, thousands deep.
@MainActor @usableFromInline package enum CallChain {
  private static var depth: Int = 0
  private static let trampoline: ReentrancyQueue = ReentrancyQueue()

  /// Makes a call that only passes a value on: at once or, far down a chain, before the outermost such call returns.
  @usableFromInline package static func pass(_ call: @escaping @MainActor () -> Void) {
    guard depth < Relay.interval else { return trampoline.run(call) }
    depth += 1
    call()
    depth -= 1
  }
}
