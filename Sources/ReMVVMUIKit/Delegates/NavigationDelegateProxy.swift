#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Observes pops in the app's own navigation controller.
  final class NavigationDelegateProxy: DelegateProxy, UINavigationControllerDelegate {
    private let didShow = PushSignal<Void>()
    private var original: (any UINavigationControllerDelegate)? { target as? any UINavigationControllerDelegate }

    /// Nested flows share one proxy. The last of them to end restores the app's delegate.
    static func install(
      in controller: UINavigationController, for lifetime: Lifetime, onShow: @escaping @MainActor () -> Void
    ) {
      let proxy =
        controller.delegate as? NavigationDelegateProxy ?? NavigationDelegateProxy(target: controller.delegate)
      controller.delegate = proxy
      lifetime.onEnd { [weak controller] in
        if !proxy.didShow.hasListeners, controller?.delegate === proxy { controller?.delegate = proxy.original }
      }
      proxy.didShow.subscribe(in: lifetime) { onShow() }
    }

    func navigationController(
      _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool
    ) {
      didShow.send()
      original?.navigationController?(navigationController, didShow: viewController, animated: animated)
    }
  }
#endif
