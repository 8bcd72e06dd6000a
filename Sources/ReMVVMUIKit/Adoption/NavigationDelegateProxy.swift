#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Observes pops in the app's own navigation controller, and forwards every call to the app's delegate.
  ///
  /// Apart from `didShow`, it responds only to the methods that the app's delegate implements. Responding to the one
  /// for custom animations would disable swiping back.
  @MainActor final class NavigationDelegateProxy: NSObject, UINavigationControllerDelegate {
    /// Strong, because UIKit caches what a delegate responds to, and forwarding to a deallocated one would crash.
    /// It never changes, and only UIKit calls this object, on the main thread.
    private nonisolated(unsafe) let target: (any UINavigationControllerDelegate)?
    private let didShow = PushSignal<Void>()

    private init(target: (any UINavigationControllerDelegate)?) {
      self.target = target
      super.init()
    }

    /// Nested flows share one proxy. The last of them to end restores the app's delegate.
    static func install(
      in controller: UINavigationController, for lifetime: Lifetime, onShow: @escaping @MainActor () -> Void
    ) {
      let proxy =
        controller.delegate as? NavigationDelegateProxy ?? NavigationDelegateProxy(target: controller.delegate)
      controller.delegate = proxy
      lifetime.onEnd { [weak controller] in
        if !proxy.didShow.hasListeners, controller?.delegate === proxy { controller?.delegate = proxy.target }
      }
      proxy.didShow.subscribe(in: lifetime) { onShow() }
    }

    func navigationController(
      _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool
    ) {
      didShow.send()
      target?.navigationController?(navigationController, didShow: viewController, animated: animated)
    }

    nonisolated override func responds(to selector: Selector!) -> Bool {
      super.responds(to: selector) || target?.responds(to: selector) == true
    }

    nonisolated override func forwardingTarget(for selector: Selector!) -> Any? {
      target
    }
  }
#endif
