#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A presented alert, dialog or prompt. It disappears before its button's handler runs, so only the handler counts as an
  /// answer.
  @MainActor final class HostedAlert {
    private let controller: UIAlertController
    private let lifetime: Lifetime

    init(_ request: AlertRequest, reconciler: HostReconciler) {
      let style: UIAlertController.Style = request.isDialog ? .actionSheet : .alert
      controller = UIAlertController(title: request.title, message: request.message, preferredStyle: style)
      lifetime = Lifetime(clock: reconciler.navigator.lifetime.clock)
      for field in request.fields {
        controller.addTextField { textField in
          textField.placeholder = field.placeholder
          textField.text = field.text
          textField.isSecureTextEntry = field.isSecure
        }
      }
      let textFields = controller.textFields ?? []
      for button in request.buttons {
        let action = UIAlertAction(title: button.title, style: Self.style(of: button)) { [weak reconciler] _ in
          reconciler?.userAnswered(request.id, with: button, texts: textFields.map { $0.text ?? "" })
        }
        controller.addAction(action)
        // So that Return confirms a prompt.
        if !textFields.isEmpty, button == request.buttons.last { controller.preferredAction = action }
      }
      watchForRemoval { [weak reconciler] in reconciler?.userDismissedAlert(request.id) }
    }

    func present(from presenter: UIViewController, at anchor: PopoverAnchor?) {
      if controller.preferredStyle == .actionSheet { controller.pointPopover(at: anchor, over: presenter) }
      presenter.present(controller, animated: true)
    }

    /// Does nothing if the alert has already been dismissed.
    func dismiss() {
      lifetime.end()
      controller.presentingViewController?.dismiss(animated: true)
    }

    /// UIKit reports nothing when an alert is dismissed in code, and allows no subclass, subview or delegate. So this
    /// polls. It looks twice, to give a tapped button's handler time to run.
    private func watchForRemoval(_ didRemove: @escaping @MainActor () -> Void) {
      var wasGone = false
      AnySignal.timer(every: .milliseconds(250)).subscribe(in: lifetime) { [controller] in
        let isGone = controller.presentingViewController == nil
        if isGone, wasGone { didRemove() }
        wasGone = isGone
      }
    }

    private static func style(of button: AlertRequest.Button) -> UIAlertAction.Style {
      switch button.role {
      case .standard: .default
      case .cancel: .cancel
      case .destructive: .destructive
      }
    }
  }
#endif
