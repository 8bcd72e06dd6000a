import Foundation

/// Runs a blocking call on a thread of its own, so that a slow disk does not block a thread of the cooperative pool.
@MainActor func inBackground<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
  try await withCheckedThrowingContinuation { caller in
    let thread = Thread { caller.resume(with: Result(catching: body)) }
    // Coding recurses as deeply as the JSON is nested, which the 512 KB of a dispatch queue's thread may not hold.
    thread.stackSize = 16 << 20
    thread.start()
  }
}
