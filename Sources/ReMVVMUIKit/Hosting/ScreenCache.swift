#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Keeps one controller for each entry until the entry ends, so a screen whose closing is vetoed keeps its state.
  @MainActor final class ScreenCache {
    private let views: ViewTable<UIViewController>
    private let reconciler: HostReconciler
    private var screens: [NavigationID: HostedScreen] = [:]

    init(views: ViewTable<UIViewController>, reconciler: HostReconciler) {
      self.views = views
      self.reconciler = reconciler
    }

    subscript(id: NavigationID) -> HostedScreen? { screens[id] }

    func screen(for entry: NavigationEntry, isPushed: Bool = false) -> HostedScreen {
      if let screen = screens[entry.id] { return screen }
      let controller = entry.sharingViewModels(with: views.view(for: entry) ?? UIViewController())
      let screen = HostedScreen(entry, controller: controller, reconciler: reconciler)
      screens[entry.id] = screen
      entry.lifetime.onEnd { [weak self, id = entry.id] in self?.screens[id] = nil }
      if isPushed, controller is SystemControllerWrapper { SystemControllerWrapper.reportStacking(of: entry) }
      return screen
    }
  }
#endif
