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
