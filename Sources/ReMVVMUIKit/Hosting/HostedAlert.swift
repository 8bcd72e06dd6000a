#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A presented alert. It disappears before its button's handler runs, so only the handler counts as an answer.
  @MainActor struct HostedAlert {
    let id: NavigationID
    private let controller: UIAlertController

    init(_ request: AlertRequest, from presenter: UIViewController, answer: @escaping @MainActor (AlertButton) -> Void)
    {
      id = request.id
      controller = UIAlertController(title: request.title, message: request.message, preferredStyle: .alert)
      for button in request.buttons {
        let style: UIAlertAction.Style =
          switch button.role {
          case .standard: .default
          case .cancel: .cancel
          case .destructive: .destructive
          }
        controller.addAction(UIAlertAction(title: button.title, style: style) { _ in answer(button) })
      }
      presenter.present(controller, animated: true)
    }

    /// Does nothing if the alert has already been dismissed.
    func dismiss() {
      controller.presentingViewController?.dismiss(animated: true)
    }
  }
#endif
