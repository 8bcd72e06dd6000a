import Foundation

/// Thrown by a job that has given up, and changed nothing, because its `BackgroundTime` is over.
package struct Interruption: LocalizedError {
  package init() {}

  package var errorDescription: String? { "the system is suspending the app" }
}

/// Asks the system to keep the app running until this object is deallocated.
///
/// iOS kills an app that it suspends while that holds a lock in an app group's container. `beginBackgroundTask` is not
/// open to extensions, and an app that was launched in the background is told of no change, so every job takes one of these.
final class BackgroundTime: Sendable {
  private let answer: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let isGranted: Locked<Bool> = Locked(false)
  private let inUse: DispatchGroup = DispatchGroup()

  /// - Parameter onExpiry: Called on any thread, if time that was granted runs out.
  init(onExpiry: @escaping @Sendable () -> Void = {}) {
    inUse.enter()
    #if canImport(Darwin) && !os(macOS)
      // The block is called at once, and a second time at expiry. The time lasts until it returns.
      ProcessInfo.processInfo.performExpiringActivity(withReason: "Saving state") { [answer, isGranted, inUse] isOver in
        let wasGranted = isGranted.update { exchange(&$0, with: $0 || !isOver) }
        if wasGranted { onExpiry() } else { answer.signal() }
        if wasGranted || !isOver { inUse.wait() }
      }
    #else
      #if os(macOS)
        ProcessInfo.processInfo.disableSuddenTermination()
      #endif
      isGranted.update { $0 = true }
      answer.signal()
    #endif
  }

  deinit {
    inUse.leave()
    #if os(macOS)
      ProcessInfo.processInfo.enableSuddenTermination()
    #endif
  }

  /// Blocks until the system has answered. Call it at most once.
  func waitUntilGranted() -> Bool {
    answer.wait()
    return isGranted.value
  }
}
