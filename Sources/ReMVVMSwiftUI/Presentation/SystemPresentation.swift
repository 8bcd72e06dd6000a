#if canImport(SwiftUI) && canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import SwiftUI
  import UIKit

  /// Presents a controller through UIKit, since Safari and the share sheet do not work inside a SwiftUI sheet.
  ///
  /// Nothing reports that such a controller has dismissed itself, so this polls.
  @MainActor final class SystemPresentation: ExternalPresentation {
    private let controller: UIViewController
    private let presenter: UIViewController = UIViewController()
    private let lifetime: Lifetime
    private var didClose: (@MainActor () -> Void)?
    private var isClosing: Bool = false
    /// `nil` until it is presented. It may then wait for another process, and UIKit may refuse it silently.
    private var checksLeftToAppear: Int?

    init(of controller: UIViewController, on clock: AppClock) {
      self.controller = controller
      lifetime = Lifetime(clock: clock)
      AnySignal.timer(every: .milliseconds(100)).subscribe(in: lifetime) { [weak self] in self?.check() }
    }

    func view(didClose: @escaping @MainActor () -> Void) -> AnyView {
      self.didClose = didClose
      return AnyView(PresenterView(controller: presenter))
    }

    func close() {
      isClosing = true
      // Nothing else retains it from now on, and it may have to wait for a transition.
      lifetime.onEnd { extendLifetime(self) }
      check()
    }

    private func check() {
      guard let checksLeft = checksLeftToAppear else { return isClosing ? finish() : presentIfInWindow() }
      if controller.presentingViewController != nil {
        checksLeftToAppear = 0
        guard isClosing, controller.transitionCoordinator == nil else { return }
        controller.presentingViewController?.dismiss(animated: true)
      } else if checksLeft > 0 {
        checksLeftToAppear = checksLeft - 1
      } else {
        finish()
      }
    }

    private func presentIfInWindow() {
      guard presenter.viewIfLoaded?.window != nil else { return }
      checksLeftToAppear = 100
      anchorPopover(in: presenter)
      presenter.present(controller, animated: true)
    }

    private func finish() {
      lifetime.end()
      if !isClosing { didClose?() }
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
    let controller: UIViewController

    func makeUIViewController(context: Context) -> UIViewController { controller }

    func updateUIViewController(_ uiViewController: UIViewController, context: Context) {}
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
