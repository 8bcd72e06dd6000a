#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// One presented modal: a stack, or a system controller on its own.
  @MainActor final class HostedModal: NSObject, UIPopoverPresentationControllerDelegate {
    enum Content {
      case stack(HostedStack)
      case system(UIViewController)
    }

    let id: NavigationID
    let controller: UIViewController
    let stack: HostedStack?
    /// A system controller may delay its presentation until another process is ready. Until then it has no presenting
    /// controller, and must not be reported as closed.
    var isPresentationPending: Bool { pendingPresentation != nil }

    private var pendingPresentation: Lifetime?
    private let presentedEntry: NavigationID
    private let presentation: Presentation
    private let isAnimated: Bool
    private weak var reconciler: HostReconciler?
    private let onChange: @MainActor () -> Void

    init(
      _ hostStack: HostStack, content: Content, reconciler: HostReconciler, onChange: @escaping @MainActor () -> Void
    ) {
      id = hostStack.id
      presentedEntry = hostStack.entries[0].id
      presentation = hostStack.presentation ?? .sheet
      isAnimated = hostStack.isAnimated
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

    var firstEntry: NavigationID { stack?.firstScreen?.id ?? presentedEntry }

    func reportMisuseIfStacked(_ hostStack: HostStack) {
      if stack == nil, hostStack.entries.count > 1 { SystemControllerWrapper.reportStacking(of: hostStack.entries[0]) }
    }

    func present(from presenter: UIViewController, at anchor: PopoverAnchor?, prepare: (UIViewController) -> Void) {
      // Set the style first: once `presentationController` has been read, changing the style has no effect.
      if let style = style(hasAnchor: anchor != nil) { controller.modalPresentationStyle = style }
      prepare(controller)
      controller.setDetents(presentation.detents, fullHeight: presenter.view.window?.bounds.height ?? 0)
      controller.pointPopover(at: anchor, over: presenter)
      if stack != nil { controller.presentationController?.delegate = self } else { waitForPresentation() }
      presenter.present(controller, animated: isAnimated) { [weak self] in
        guard let self else { return }
        pendingPresentation.take()?.end()
        // No delegate is notified when a controller is dismissed in code, as Safari is by its own button.
        WindowObserverView.add(to: controller.view, onChange: onChange)
        onChange()
      }
    }

    /// If UIKit refuses, it calls no completion, and navigation must not wait for ever.
    private func waitForPresentation() {
      guard let clock = reconciler?.navigator.lifetime.clock else { return }
      let lifetime = Lifetime(clock: clock)
      pendingPresentation = lifetime
      AnySignal.timer(after: .seconds(10)).subscribe(in: lifetime) { [weak self] in
        self?.pendingPresentation = nil
        self?.onChange()
      }
    }

    /// `nil` leaves the controller's own.
    private func style(hasAnchor: Bool) -> UIModalPresentationStyle? {
      switch presentation {
      case .fullScreen: .fullScreen
      case .formSheet: .formSheet
      case .popover where hasAnchor: .popover
      case .popover where stack != nil: .formSheet
      default: nil
      }
    }

    // MARK: Dismissal by the user

    private var isVetoed: Bool { reconciler?.allowsClosing(firstEntry) == false }

    private var isShownAsPopover: Bool {
      controller.modalPresentationStyle == .popover
        && controller.presentingViewController?.view.window?.traitCollection.horizontalSizeClass == .regular
    }

    func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool {
      guard isVetoed else { return true }
      // A popover asks this only for a tap outside, and does not report the attempt. A sheet may ask at any time.
      if isShownAsPopover { reconciler?.userAskedToClose(firstEntry) }
      return false
    }

    func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController) {
      // Without a veto, the screen's own `isModalInPresentation` blocked the swipe, so the modal must stay open.
      if isVetoed, !isShownAsPopover { reconciler?.userAskedToClose(firstEntry) }
    }

    func presentationControllerDidDismiss(_ presentationController: UIPresentationController) {
      onChange()
    }
  }
#endif
