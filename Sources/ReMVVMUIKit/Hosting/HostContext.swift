#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// What the containers and modals of one host share.
  @MainActor final class HostContext {
    let reconciler: HostReconciler
    let lifetime: Lifetime
    /// Has the app's choice of containers. There is none for a flow in the app's own navigation controller.
    weak var owner: NavigatorViewController?
    /// Called whenever the user may have changed what a container shows.
    var onChange: @MainActor () -> Void = {}
    /// Each is kept until its entry ends, so a screen whose closing is vetoed keeps its state.
    private(set) var screens: [NavigationID: HostedScreen] = [:]

    private let views: ViewTable<UIViewController>

    init(navigator: Navigator, views: ViewTable<UIViewController>) {
      reconciler = HostReconciler(navigator: navigator)
      lifetime = Lifetime(clock: navigator.lifetime.clock)
      self.views = views
    }

    func screen(for entry: NavigationEntry, isPushed: Bool = false) -> HostedScreen {
      if let screen = screens[entry.id] { return screen }
      let controller = entry.sharingViewModels(with: views.view(for: entry) ?? UIViewController())
      let screen = HostedScreen(entry, controller: controller, reconciler: reconciler)
      screens[entry.id] = screen
      entry.lifetime.onEnd { [weak self, id = entry.id] in self?.screens[id] = nil }
      if isPushed, screen.systemController != nil { entry.reportStackedSystemController() }
      return screen
    }

    func makeStack(_ id: NavigationID) -> HostedStack {
      let controller = owner?.makeNavigationController?() ?? StackController()
      owner?.prepareStack(controller)
      return HostedStack(id: id, controller: controller, context: self)
    }
  }
#endif
