#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// One presented modal: a stack, or a system controller on its own.
  @MainActor final class HostedModal: NSObject, UIPopoverPresentationControllerDelegate {
    let id: NavigationID
    let controller: UIViewController
    let stack: HostedStack?
    /// A system controller may delay its presentation until another process is ready. Until then it has no presenting
    /// controller, and must not be reported as closed.
    var isPresentationPending: Bool { pendingPresentation != nil }

    private var pendingPresentation: Lifetime?
    private let presentedEntry: NavigationID
    private let context: HostContext

    init(_ hostStack: HostStack, context: HostContext) {
      id = hostStack.id
      presentedEntry = hostStack.entries[0].id
      self.context = context
      if let system = context.screen(for: hostStack.entries[0]).systemController {
        controller = system
        stack = nil
      } else {
        let hosted = context.makeStack(hostStack.id)
        hosted.show(hostStack.entries, animated: false)
        controller = hosted.controller
        stack = hosted
      }
      super.init()
      reportMisuseIfStacked(hostStack)
    }

    var firstEntry: NavigationID { stack?.screens.first?.id ?? presentedEntry }

    func reportMisuseIfStacked(_ hostStack: HostStack) {
      if stack == nil, hostStack.entries.count > 1 { hostStack.entries[0].reportStackedSystemController() }
    }

    func present(_ hostStack: HostStack, from presenter: UIViewController, at anchor: PopoverAnchor?) {
      let presentation = hostStack.presentation ?? .sheet
      // Set the style first: once `presentationController` has been read, changing the style has no effect.
      if let style = style(for: presentation, hasAnchor: anchor != nil) { controller.modalPresentationStyle = style }
      context.owner?.prepareModal?(controller, hostStack.firstRoute)
      controller.setDetents(presentation.detents, fullHeight: presenter.view.window?.bounds.height ?? 0)
      controller.pointPopover(at: anchor, over: presenter)
      if stack != nil { controller.presentationController?.delegate = self } else { waitForPresentation() }
      presenter.present(controller, animated: hostStack.isAnimated) { [weak self] in
        guard let self else { return }
        pendingPresentation.take()?.end()
        // No delegate is notified when a controller is dismissed in code, as Safari is by its own button.
        WindowObserverView.add(to: controller.view, onChange: context.onChange)
        context.onChange()
      }
    }

    /// If UIKit refuses, it calls no completion, and navigation must not wait for ever.
    private func waitForPresentation() {
      let lifetime = Lifetime(clock: context.lifetime.clock)
      pendingPresentation = lifetime
      AnySignal.timer(after: .seconds(10)).subscribe(in: lifetime) { [weak self] in
        self?.pendingPresentation = nil
        self?.context.onChange()
      }
    }

    /// `nil` leaves the controller's own.
    private func style(for presentation: Presentation, hasAnchor: Bool) -> UIModalPresentationStyle? {
      switch presentation {
      case .fullScreen: .fullScreen
      case .formSheet: .formSheet
      case .popover where hasAnchor: .popover
      case .popover where stack != nil: .formSheet
      default: nil
      }
    }

    // MARK: Dismissal by the user

    private var isVetoed: Bool { !context.reconciler.allowsClosing(firstEntry) }

    private var isShownAsPopover: Bool {
      controller.modalPresentationStyle == .popover
        && controller.presentingViewController?.view.window?.traitCollection.horizontalSizeClass == .regular
    }

    func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool {
      guard isVetoed else { return true }
      // A popover asks this only for a tap outside, and does not report the attempt. A sheet may ask at any time.
      if isShownAsPopover { context.reconciler.userAskedToClose(firstEntry) }
      return false
    }

    func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController) {
      // Without a veto, the screen's own `isModalInPresentation` blocked the swipe, so the modal must stay open.
      if isVetoed, !isShownAsPopover { context.reconciler.userAskedToClose(firstEntry) }
    }

    func presentationControllerDidDismiss(_ presentationController: UIPresentationController) {
      context.onChange()
    }
  }
#endif
