#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// One presented modal: a stack, or a system controller on its own.
  @MainActor final class HostedModal: NSObject, UIAdaptivePresentationControllerDelegate {
    enum Content {
      case stack(HostedStack)
      case system(UIViewController)
    }

    let id: NavigationID
    let controller: UIViewController
    let stack: HostedStack?
    /// A system controller may delay its presentation until another process is ready. Until then it has no presenting
    /// controller, and must not be reported as closed.
    private(set) var isPresentationPending = false

    private let presentedEntry: NavigationID
    private weak var reconciler: HostReconciler?
    private let onChange: @MainActor () -> Void

    init(
      _ hostStack: HostStack, content: Content, reconciler: HostReconciler, onChange: @escaping @MainActor () -> Void
    ) {
      id = hostStack.id
      presentedEntry = hostStack.entries[0].id
      switch content {
      case .stack(let hosted):
        controller = hosted.controller
        stack = hosted
      case .system(let system):
        controller = system
        stack = nil
      }
      self.reconciler = reconciler
      self.onChange = onChange
      super.init()
      reportMisuseIfStacked(hostStack)
    }

    var firstEntry: NavigationID { stack?.firstEntry ?? presentedEntry }

    func reportMisuseIfStacked(_ hostStack: HostStack) {
      if stack == nil, hostStack.entries.count > 1 { SystemControllerWrapper.reportStacking(of: hostStack.entries[0]) }
    }

    func present(from presenter: UIViewController, as style: ModalStyle) {
      // Set the style first: once `presentationController` has been read, changing the style has no effect.
      if style == .fullScreen { controller.modalPresentationStyle = .fullScreen }
      if stack != nil {
        controller.presentationController?.delegate = self
      } else {
        isPresentationPending = true
        anchorPopover(in: presenter.view)
      }
      presenter.present(controller, animated: true) { [weak self] in
        guard let self else { return }
        isPresentationPending = false
        // No delegate is notified when a controller is dismissed in code, as Safari is by its own button.
        WindowObserverView.add(to: controller.view, onChange: onChange)
        onChange()
      }
    }

    /// On an iPad the share sheet is a popover, and raises an exception if it has no anchor.
    private func anchorPopover(in view: UIView) {
      guard let popover = controller.popoverPresentationController, popover.sourceView == nil, popover.sourceItem == nil
      else { return }
      popover.sourceView = view
      popover.sourceRect = CGRect(x: view.bounds.midX, y: view.bounds.midY, width: 0, height: 0)
      popover.permittedArrowDirections = []
    }

    func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool {
      reconciler?.allowsClosing(firstEntry) != false
    }

    func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController) {
      // Without a veto, the screen's own `isModalInPresentation` blocked the swipe, so the modal must stay open.
      if reconciler?.allowsClosing(firstEntry) == false { reconciler?.userAskedToClose(firstEntry) }
    }

    func presentationControllerDidDismiss(_ presentationController: UIPresentationController) {
      onChange()
    }
  }
#endif
