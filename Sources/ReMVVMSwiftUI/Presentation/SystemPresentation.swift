#if canImport(SwiftUI) && canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import SwiftUI
  import UIKit

  /// Presents a controller through UIKit, since Safari and the share sheet do not work inside a SwiftUI sheet.
  ///
  /// Nothing reports that such a controller has dismissed itself, so this polls. The timer retains it until it has gone.
  @MainActor final class SystemPresentation: ExternalPresentation {
    private let controller: UIViewController
    private let lifetime: Lifetime
    private var hasStarted: Bool = false
    private var isClosing: Bool = false
    /// A system controller may delay its presentation until another process is ready, and UIKit may refuse it silently.
    private var checksLeftToAppear: Int = 40

    init(of controller: UIViewController, on clock: AppClock) {
      self.controller = controller
      lifetime = Lifetime(clock: clock)
    }

    func view(presenting modal: HostedModal, didClose: @escaping @MainActor () -> Void) -> AnyView {
      AnyView(PresenterView { [weak self, weak modal] in self?.start(from: $0, for: modal, didClose: didClose) })
    }

    func close() {
      isClosing = true
      if checksLeftToAppear == 0 { dismiss() }
    }

    private func start(
      from presenter: UIViewController, for modal: HostedModal?, didClose: @escaping @MainActor () -> Void
    ) {
      guard !hasStarted, !isClosing, let modal else { return }
      hasStarted = true
      modal.isOnScreen = true
      anchorPopover(in: presenter)
      presenter.present(controller, animated: true) { [weak self] in self?.checksLeftToAppear = 0 }
      AnySignal.timer(every: .milliseconds(250)).subscribe(in: lifetime) { [self] in
        guard checksLeftToAppear == 0 else {
          checksLeftToAppear -= 1
          return
        }
        guard controller.presentingViewController == nil else { return isClosing ? dismiss() : () }
        lifetime.end()
        if !isClosing { didClose() }
        modal.didDisappear()
      }
    }

    private func dismiss() {
      if controller.transitionCoordinator == nil { controller.presentingViewController?.dismiss(animated: true) }
    }

    /// Without an anchor an iPad raises an exception. From iOS 26 an iPhone has a popover controller too, and needs none.
    private func anchorPopover(in presenter: UIViewController) {
      guard presenter.traitCollection.userInterfaceIdiom != .phone,
        let popover = controller.popoverPresentationController, popover.sourceView == nil, popover.sourceItem == nil
      else { return }
      let bounds = presenter.view.bounds
      popover.sourceView = presenter.view
      popover.sourceRect = CGRect(x: bounds.midX, y: bounds.midY, width: 0, height: 0)
      popover.permittedArrowDirections = []
    }
  }

  /// An empty controller, to present from.
  private struct PresenterView: UIViewControllerRepresentable {
    final class Controller: UIViewController {
      var didAppear: @MainActor (UIViewController) -> Void = { _ in }

      override func viewDidAppear(_ animated: Bool) {
        super.viewDidAppear(animated)
        didAppear(self)
      }
    }

    let didAppear: @MainActor (UIViewController) -> Void

    func makeUIViewController(context: Context) -> Controller {
      let controller = Controller(nibName: nil, bundle: nil)
      controller.didAppear = didAppear
      return controller
    }

    func updateUIViewController(_ uiViewController: Controller, context: Context) {}
  }

  extension ViewTable where View == AnyView {
    /// Registers a view controller that UIKit must present as it is, such as Safari or the share sheet.
    ///
    ///     views.addSystemController(WebPage.self) { page, _ in SFSafariViewController(url: page.url) }
    ///
    /// `make` is called once for each entry, which ends when the controller dismisses itself. Alerts and modals wait
    /// until then. On an iPad, a popover with no anchor is shown in the middle. Pushing it is reported as `Misuse`.
    public func addSystemController<ViewModel>(
      _ type: ViewModel.Type, _ make: @escaping @MainActor (ViewModel, NavigationEntry) -> UIViewController
    ) {
      add(type) { viewModel, entry in
        let controller = make(viewModel, entry)
        let clock = entry.lifetime.clock
        entry.hostValue = { SystemPresentation(of: controller, on: clock) } as @MainActor () -> any ExternalPresentation
        return AnyView(Color.clear)
      }
    }
  }
#endif
