import Foundation

/// A `Saver`, whatever its state.
@MainActor protocol AnySaver: StoreSaver {
  var sendingLock: SendingLock? { get }

  /// Saves what is unsaved, without the usual delay.
  func appDidLeave()
  /// Takes in what other processes have saved, and tries again what has failed.
  func catchUp()
  /// Saves what is unsaved, and blocks until that is done.
  func saveAndWait()
  /// Whether it saves to `storage`, for a store that has ended.
  func isLeaving(_ storage: any StateStorage) -> Bool
}

extension AppClock {
  var savers: [any AnySaver] { activity.savers.compactMap { $0.object as? any AnySaver } }

  func add(_ saver: any AnySaver) {
    activity.savers = activity.savers.filter { $0.object != nil } + [Weak<AnyObject>(saver)]
    // A store on any other clock is a test's.
    if self === AppClock.system { AppEvents.observing }
  }
}

/// Tells the savers and the device's status when the app leaves the front, comes back or exits.
///
/// The notifications go by name, since this module links no UI framework.
package enum AppEvents {
  static let leaving: [String] = [
    "UIApplicationDidEnterBackgroundNotification", "NSExtensionHostDidEnterBackgroundNotification",
    "NSApplicationDidResignActiveNotification", "WKApplicationDidEnterBackgroundNotification",
  ]
  static let returning: [String] = [
    "UIApplicationWillEnterForegroundNotification", "NSExtensionHostWillEnterForegroundNotification",
    "NSApplicationDidBecomeActiveNotification", "WKApplicationWillEnterForegroundNotification",
  ]

  package static let observing: Void = {
    for name in leaving { observe(name, isInForeground: false) { $0.appDidLeave() } }
    for name in returning { observe(name, isInForeground: true) { $0.catchUp() } }
    observe("UIApplicationProtectedDataDidBecomeAvailable", isInForeground: nil) { $0.catchUp() }
    atexit {
      let done = DispatchSemaphore(value: 0)
      AppClock.system.nowOrLater {
        for saver in AppClock.system.savers { saver.saveAndWait() }
        done.signal()
      }
      // Another thread may have called `exit`, while the main actor waits for that thread.
      _ = done.wait(timeout: .now() + 5)
    }
  }()

  private static func observe(
    _ name: String, isInForeground: Bool?, _ tell: @escaping @MainActor (any AnySaver) -> Void
  ) {
    _ = NotificationCenter.default.addObserver(forName: Notification.Name(name), object: nil, queue: nil) { _ in
      AppClock.system.nowOrLater {
        for saver in AppClock.system.savers { tell(saver) }
        if let isInForeground { AppClock.system.device.isInForeground = isInForeground }
      }
    }
  }
}
