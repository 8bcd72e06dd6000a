// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public enum UIModalPresentationStyle: Sendable {
  case automatic, fullScreen, formSheet, popover, custom
}

@MainActor public protocol UIViewControllerTransitioningDelegate: NSObjectProtocol {}

@MainActor public protocol UIAdaptivePresentationControllerDelegate: NSObjectProtocol {
  @available(iOS 13, *) func presentationControllerShouldDismiss(_ controller: UIPresentationController) -> Bool
  @available(iOS 13, *) func presentationControllerDidAttemptToDismiss(_ controller: UIPresentationController)
  @available(iOS 13, *) func presentationControllerDidDismiss(_ controller: UIPresentationController)
}

@MainActor open class UIPresentationController: NSObject {
  package private(set) var style = UIModalPresentationStyle.automatic
  private var isForAlert = false

  open weak var delegate: (any UIAdaptivePresentationControllerDelegate)? {
    didSet { precondition(!isForAlert, "The presentation controller of an alert must keep its delegate.") }
  }

  static func make(for controller: UIViewController) -> UIPresentationController {
    let style = controller.modalPresentationStyle
    let made: UIPresentationController =
      switch style {
      case .popover: UIPopoverPresentationController()
      case .automatic, .formSheet: UISheetPresentationController()
      case .fullScreen, .custom: UIPresentationController()
      }
    made.style = style
    made.isForAlert = controller is UIAlertController
    return made
  }
}

@available(iOS 16, *) @MainActor public protocol UIPopoverPresentationControllerSourceItem: NSObjectProtocol {}

extension UIView: UIPopoverPresentationControllerSourceItem {}
extension UIBarButtonItem: UIPopoverPresentationControllerSourceItem {}

@MainActor public protocol UIPopoverPresentationControllerDelegate: UIAdaptivePresentationControllerDelegate {}

public struct UIPopoverArrowDirection: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }
}

@MainActor open class UIPopoverPresentationController: UIPresentationController {
  open var sourceView: UIView?
  open var sourceRect = CGRect.zero
  @available(iOS 16, *) open var sourceItem: (any UIPopoverPresentationControllerSourceItem)?
  open var permittedArrowDirections = UIPopoverArrowDirection(rawValue: 15)
  @available(iOS 15, *) open private(set) var adaptiveSheetPresentationController = UISheetPresentationController()

  package var hasAnchor: Bool { sourceView != nil || sourceItem != nil }
}

@MainActor open class UIActivity: NSObject {}

/// Its presentation begins only when another process is ready.
@MainActor open class UIActivityViewController: UIViewController {
  public init(activityItems: [Any], applicationActivities: [UIActivity]?) {
    super.init(nibName: nil, bundle: nil)
    modalPresentationStyle = .popover
  }

  public required init?(coder: NSCoder) { nil }
}

extension UIViewController {
  func beginPresenting(_ new: UIViewController, isReady: Bool = false, completion: (() -> Void)?) {
    guard let window = view.window, hasAppeared, presented == nil, search?.view.window == nil, !isInAnyTransition else {
      home?.droppedCalls.append("present \(new)")
      return
    }
    if let popover = new.popoverPresentationController {
      precondition(popover.hasAnchor || window.idiom == .phone, "A popover needs an anchor.")
      precondition((popover.sourceItem as? UIView).map { $0.window != nil } ?? true, "Its anchor is not in a window.")
    }
    if new is UIActivityViewController, !isReady {
      return window.pending.append { self.beginPresenting(new, isReady: true, completion: completion) }
    }
    presented = new
    new.presenter = self
    window.addSubview(new.view)
    Transition(of: [self, new]) { [self] _ in
      if new.presentationController?.style == .fullScreen { view.removeFromSuperview() }
      new.hasAppeared = true
      new.viewDidAppear(true)
      completion?()
    }
    .endLater()
  }

  func beginDismissing(then completion: (() -> Void)?) -> Transition? {
    guard let lowest = presented else { return nil }
    let going = Array(sequence(first: lowest) { $0.presented })
    guard !(going + [self]).contains(where: { $0.transition != nil }) else {
      home?.droppedCalls.append("dismiss \(lowest)")
      return nil
    }
    home?.addSubview(view)
    return Transition(of: [self] + going) { [self] isCancelled in
      guard !isCancelled else { return }
      for controller in going { controller.view.removeFromSuperview() }
      for controller in going {
        controller.presented = nil
        controller.presenter = nil
      }
      presented = nil
      completion?()
    }
  }

  private var isInAnyTransition: Bool { transition != nil || children.contains(where: \.isInAnyTransition) }

  /// In a narrow window a popover is a sheet.
  package var isShownAsPopover: Bool { presentation?.style == .popover && home?.isNarrow == false }

  /// The user starts to drag this presented sheet down, or taps outside this popover. Returns `nil` if that is blocked,
  /// and then only a sheet reports the attempt.
  package func beginSwipeDown() -> Transition? {
    guard let presentation = presentationController, presentation.style != .fullScreen else { return nil }
    let isModal = isModalInPresentation || children.last?.isModalInPresentation == true
    guard !isModal, presentation.delegate?.presentationControllerShouldDismiss(presentation) != false else {
      if !isShownAsPopover { presentation.delegate?.presentationControllerDidAttemptToDismiss(presentation) }
      return nil
    }
    return presenter?.beginDismissing { presentation.delegate?.presentationControllerDidDismiss(presentation) }
  }
}
