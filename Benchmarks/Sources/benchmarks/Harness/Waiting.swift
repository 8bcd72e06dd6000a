import CoreFoundation
import Foundation

/// A loop is synchronous, so this runs the main run loop, as an app does, until `body` has returned or thrown (`nil`).
@MainActor func waitFor<Value>(_ body: @escaping @MainActor () async throws -> Value) -> Value? {
  var value: Value?
  Task {
    value = try? await body()
    CFRunLoopStop(CFRunLoopGetMain())
  }
  CFRunLoopRun()
  return value
}

/// A store that has been released frees its state in a later turn, which must not be charged to the next operation.
@MainActor func finishCleaningUp() {
  _ = waitFor { await Task.yield() }
}
