#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Keeps one controller for each entry until the entry ends, so a screen whose closing is vetoed keeps its state.
  @MainActor final class ControllerCache {
    private let views: ViewTable<UIViewController>
    private let reconciler: HostReconciler
    private var controllers: [NavigationID: UIViewController] = [:]

    init(views: ViewTable<UIViewController>, reconciler: HostReconciler) {
      self.views = views
      self.reconciler = reconciler
    }

    func controller(for entry: NavigationEntry, isPushed: Bool = false) -> UIViewController {
      if let controller = controllers[entry.id] { return controller }
      let controller = entry.sharingViewModels { views.view(for: entry) ?? UIViewController() }
      controllers[entry.id] = controller
      entry.lifetime.onEnd { [weak self, id = entry.id] in self?.controllers[id] = nil }
      if isPushed { observeVeto(of: entry, in: controller.navigationItem) }
      if isPushed, controller is SystemControllerWrapper { SystemControllerWrapper.reportStacking(of: entry) }
      return controller
    }

    /// While closing is vetoed, the back button reports a request to close instead of popping.
    private func observeVeto(of entry: NavigationEntry, in item: UINavigationItem) {
      let id = entry.id
      let askToClose = UIAction { [weak reconciler] _ in reconciler?.userAskedToClose(id) }
      var originalBackAction: UIAction?
      var wasVetoed = false
      reconciler.navigator.store.signal.subscribe(in: entry.lifetime) { [weak reconciler, weak item] state in
        // The screens under it may have been removed, and a first screen has no back button.
        let isVetoed = reconciler?.allowsClosing(id) == false && !state.stacks.contains { $0.entries[0].id == id }
        guard let item, isVetoed != wasVetoed else { return }
        wasVetoed = isVetoed
        if isVetoed { originalBackAction = item.backAction }
        item.backAction = isVetoed ? askToClose : originalBackAction
      }
    }
  }
#endif
