#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// The controller of one entry.
  @MainActor final class HostedScreen {
    let id: NavigationID
    let controller: UIViewController
    /// Presented on its own. Then `controller` is blank, and shows only if the entry is wrongly pushed.
    let systemController: UIViewController?
    /// Whether a screen lies under it in its navigation controller. In a split view that depends on the width.
    var hasBackButton: Bool = false {
      didSet { updateBackAction() }
    }

    private weak var reconciler: HostReconciler?
    private var isBackActionReplaced: Bool = false
    private var originalBackAction: UIAction?

    init(_ entry: NavigationEntry, controller: UIViewController, reconciler: HostReconciler) {
      id = entry.id
      self.controller = controller
      systemController = entry.hostValue.take() as? UIViewController
      self.reconciler = reconciler
      // Every edit notifies, since the answer may have been seen to differ in between.
      CurrentValue<Void>(observing: { [weak reconciler, id] in _ = reconciler?.allowsClosing(id) })
        .subscribe(in: entry.lifetime) { [weak self] in self?.updateBackAction() }
    }

    /// While closing is vetoed, the back button reports a request to close instead of popping.
    private func updateBackAction() {
      let isVetoed = hasBackButton && reconciler?.allowsClosing(id) == false
      guard isVetoed != isBackActionReplaced else { return }
      isBackActionReplaced = isVetoed
      let item = controller.navigationItem
      if isVetoed {
        originalBackAction = item.backAction
        item.backAction = UIAction { [weak reconciler, id] _ in reconciler?.userAskedToClose(id) }
      } else {
        item.backAction = originalBackAction.take()
      }
    }
  }
#endif
