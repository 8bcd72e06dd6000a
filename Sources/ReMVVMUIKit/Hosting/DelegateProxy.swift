#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Takes the place of an app's delegate, to observe what a navigation or tab bar controller shows, and forwards to it.
  ///
  /// Apart from its own methods, it responds only to those that the app's delegate implements. Responding to a
  /// navigation controller's method for custom animations, for example, would disable swiping back.
  @MainActor final class DelegateProxy: NSObject, UINavigationControllerDelegate, UITabBarControllerDelegate {
    /// Strong, because UIKit caches what a delegate responds to, and forwarding to a deallocated one would crash.
    /// It never changes, and only UIKit calls this object, on the main thread.
    private nonisolated(unsafe) let target: (any NSObjectProtocol)?
    let didShow: PushSignal<UIViewController> = PushSignal()

    init(target: (any NSObjectProtocol)?) {
      self.target = target
      super.init()
    }

    /// Nested flows share one proxy. The last of them to end restores the app's delegate.
    static func install(
      in controller: UINavigationController, for lifetime: Lifetime, onShow: @escaping @MainActor () -> Void
    ) {
      let proxy = controller.delegate as? DelegateProxy ?? DelegateProxy(target: controller.delegate)
      controller.delegate = proxy
      lifetime.onEnd { [weak controller] in
        guard !proxy.didShow.hasListeners, controller?.delegate === proxy else { return }
        controller?.delegate = proxy.target as? any UINavigationControllerDelegate
      }
      proxy.didShow.subscribe(in: lifetime) { _ in onShow() }
    }

    func navigationController(
      _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool
    ) {
      didShow.send(viewController)
      let original = target as? any UINavigationControllerDelegate
      original?.navigationController?(navigationController, didShow: viewController, animated: animated)
    }

    func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController) {
      didShow.send(viewController)
      (target as? any UITabBarControllerDelegate)?.tabBarController?(tabBarController, didSelect: viewController)
    }

    nonisolated override func responds(to selector: Selector!) -> Bool {
      super.responds(to: selector) || target?.responds(to: selector) == true
    }

    nonisolated override func forwardingTarget(for selector: Selector!) -> Any? { target }
  }
#endif
