#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension NotificationCenter {
    /// Calls `receive` with the sender of each notification until `lifetime` ends. It is only for UIKit's own
    /// notifications, which are posted on the main thread.
    @MainActor func observe(
      _ name: Notification.Name, from sender: AnyObject? = nil, in lifetime: Lifetime,
      _ receive: @escaping @MainActor (_ sender: Any?) -> Void
    ) {
      let observer = addObserver(forName: name, object: sender, queue: nil) { notification in
        // Safe: it stays on the main thread.
        nonisolated(unsafe) let sender = notification.object
        MainActor.assumeIsolated { receive(sender) }
      }
      lifetime.onEnd { self.removeObserver(observer) }
    }
  }
#endif
