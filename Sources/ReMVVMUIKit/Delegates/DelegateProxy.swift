#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Takes the place of an app's delegate, to observe some of its calls, and forwards all the others to it.
  ///
  /// Apart from a subclass's own methods, it responds only to those that the app's delegate implements. Responding to a
  /// navigation controller's method for custom animations, for example, would disable swiping back.
  @MainActor class DelegateProxy: NSObject {
    /// Strong, because UIKit caches what a delegate responds to, and forwarding to a deallocated one would crash.
    /// It never changes, and only UIKit calls this object, on the main thread.
    nonisolated(unsafe) let target: (any NSObjectProtocol)?

    init(target: (any NSObjectProtocol)?) {
      self.target = target
      super.init()
    }

    nonisolated override func responds(to selector: Selector!) -> Bool {
      super.responds(to: selector) || target?.responds(to: selector) == true
    }

    nonisolated override func forwardingTarget(for selector: Selector!) -> Any? {
      target
    }
  }
#endif
