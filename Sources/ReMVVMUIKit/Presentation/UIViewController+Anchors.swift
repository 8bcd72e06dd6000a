#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A view or a bar item.
  typealias PopoverAnchor = any UIPopoverPresentationControllerSourceItem

  @MainActor private final class Anchors {
    struct Item {
      weak var value: PopoverAnchor?
    }

    static let ofControllers: AssociatedObject<Anchors> = AssociatedObject()
    var items: [String: Item] = [:]
  }

  extension UIViewController {
    /// Names a view or a bar item of this screen, for a popover or a dialog to point at.
    ///
    ///     viewController.setPresentationAnchor("move", to: moveButton)  // For `.popover(from: "move")`.
    ///
    /// The item is held weakly. For a row, name its cell just before the model presents. If the name is unknown, or its
    /// view is not in the window, a popover is a form sheet and a dialog is centred.
    public func setPresentationAnchor(_ name: String, to item: (any UIPopoverPresentationControllerSourceItem)?) {
      let anchors = Anchors.ofControllers[self] ?? Anchors()
      Anchors.ofControllers[self] = anchors
      anchors.items[name] = Anchors.Item(value: item)
    }

    /// Searches this controller and its visible children.
    func anchor(named name: String) -> PopoverAnchor? {
      guard viewIfLoaded?.window != nil else { return nil }
      let item = Anchors.ofControllers[self]?.items[name]?.value
      if let item, (item as? UIView).map({ $0.window != nil }) ?? true { return item }
      return children.reversed().lazy.compactMap { $0.anchor(named: name) }.first
    }

    /// If this controller is shown as a popover, gives that an anchor, without which an iPad raises an exception.
    func pointPopover(at anchor: PopoverAnchor?, over presenter: UIViewController) {
      // From iOS 26 an iPhone has a popover controller too. It needs no anchor, and with one it drops the Cancel button.
      guard anchor != nil || presenter.traitCollection.userInterfaceIdiom != .phone,
        let popover = popoverPresentationController, popover.sourceView == nil, popover.sourceItem == nil
      else { return }
      if let anchor {
        popover.sourceItem = anchor
      } else {
        let bounds = presenter.view.bounds
        popover.sourceView = presenter.view
        popover.sourceRect = CGRect(x: bounds.midX, y: bounds.midY, width: 0, height: 0)
        popover.permittedArrowDirections = []
      }
    }
  }
#endif
