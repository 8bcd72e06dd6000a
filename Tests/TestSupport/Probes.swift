import ReMVVM

/// Collects what closures were called with.
@MainActor package final class Log<Value> {
  package var values: [Value] = []

  package init() {}

  package func add(_ value: Value) {
    values.append(value)
  }
}

extension SignalProtocol where Failure == Never {
  /// Collects what it sends until `lifetime` ends.
  package func record(in lifetime: Lifetime) -> Log<Value> {
    let log = Log<Value>()
    stream.subscribe(in: lifetime, log.add)
    return log
  }
}

/// An object to capture, so that a weak reference can show whether the closure was freed.
package final class Canary: Sendable {
  package init() {}
}

/// An error for tests to throw.
package struct Oops: Error, Equatable {
  package let code: Int

  package init(_ code: Int = 0) {
    self.code = code
  }
}

/// Measures how far the stack grows. A phone's main thread has 1 MiB.
@MainActor package final class StackGauge {
  package static let phoneStack = 1 << 20

  private let top = StackGauge.address()
  private var deepest = 0

  private init() {}

  /// The most bytes of stack in use wherever `body` calls `measure()`.
  ///
  /// The body is synchronous because on Linux the main actor may come back from an `await` on another thread's stack.
  package static func depth(during body: (StackGauge) -> Void) -> Int {
    let gauge = StackGauge()
    body(gauge)
    precondition(gauge.deepest > 0, "The body measured nothing.")
    return gauge.deepest
  }

  package func measure() {
    deepest = max(deepest, top - Self.address())
  }

  /// The size is a parameter because the address sanitizer moves locals of a fixed size off the stack.
  @inline(never) private static func address(size: Int = 1) -> Int {
    // Only the address is taken; nothing is read through it.
    withUnsafeTemporaryAllocation(byteCount: size, alignment: 1) { Int(bitPattern: $0.baseAddress) }
  }
}

/// Returns only when the task is cancelled. Until then, work that calls it counts as busy.
package func stayBusy() async {
  for await _ in AsyncStream<Void>.makeStream().stream {}
}

/// The misuse that `body` reports.
@MainActor package func misuse(during body: () throws -> Void) rethrows -> [Misuse] {
  let log = Log<Misuse>()
  try Misuse.reporting(to: log.add, body)
  return log.values
}

/// The misuse that an asynchronous `body`, and the work that it starts, report before it returns.
@MainActor package func misuse(during body: @MainActor () async throws -> Void) async rethrows -> [Misuse] {
  let log = Log<Misuse>()
  try await Misuse.reporting(to: log.add, body)
  return log.values
}
