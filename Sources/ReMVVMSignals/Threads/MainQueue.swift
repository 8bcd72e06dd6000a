import Dispatch

/// Tells a callback that may come on any thread whether it is on the main actor. Swift's own checks trap if it is not.
package enum MainQueue {
  private static let key: DispatchSpecificKey<Void> = {
    let key = DispatchSpecificKey<Void>()
    DispatchQueue.main.setSpecific(key: key, value: ())
    return key
  }()

  /// If this is `true`, `MainActor.assumeIsolated` is safe.
  package static var isCurrent: Bool { DispatchQueue.getSpecific(key: key) != nil }

  /// Returns when all that is on the queue has run, and all that this has added to it.
  @MainActor static func pass() async {
    await withCheckedContinuation { caller in DispatchQueue.main.async { caller.resume() } }
  }
}
