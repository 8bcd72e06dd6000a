#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows a tab for each root stack, and reports the user's selection.
  @MainActor final class HostedTabs {
    let controller: UITabBarController

    private let reconciler: HostReconciler
    private let lifetime: Lifetime
    private var roots: [any HostedContainer] = []
    private var selected: NavigationID?
    private var proxy: DelegateProxy?

    init(context: HostContext) {
      controller = context.owner?.makeTabBarController?() ?? UITabBarController()
      reconciler = context.reconciler
      lifetime = Lifetime(clock: context.lifetime.clock)
      keepObserving()
    }

    func show(_ roots: [any HostedContainer]) {
      self.roots = roots
      controller.setViewControllers(roots.map(\.container), animated: false)
    }

    func selectTab(_ id: NavigationID) {
      guard let index = roots.firstIndex(where: { $0.id == id }) else { return }
      selected = id
      if index != controller.selectedIndex { controller.selectedIndex = index }
    }

    /// The app may set a delegate at any time, as in `viewDidLoad`.
    func keepObserving() {
      guard proxy == nil || controller.delegate !== proxy else { return }
      proxy = DelegateProxy(target: controller.delegate)
      proxy?.didShow.subscribe(in: lifetime) { [weak self] in self?.userTapped($0) }
      controller.delegate = proxy
    }

    /// Reports a selection that was made in code, as by the app's own tab bar. Returns whether there was one.
    func reportSelection() -> Bool {
      guard let id = roots.first(where: { $0.container === controller.selectedViewController })?.id, id != selected
      else { return false }
      selected = id
      reconciler.userSelectedTab(id)
      return true
    }

    private func userTapped(_ container: UIViewController) {
      guard let id = roots.first(where: { $0.container === container })?.id else { return }
      let wasSelected = exchange(&selected, with: id) == id
      reconciler.userSelectedTab(id)
      if wasSelected { reconciler.userTappedSelectedTab(id) }
    }
  }
#endif
