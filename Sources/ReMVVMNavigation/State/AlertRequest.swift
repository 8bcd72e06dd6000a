/// A button of an alert.
public struct AlertButton: Hashable, Sendable {
  /// What a button means, which decides how it looks.
  public enum Role: Sendable {
    /// An ordinary choice.
    case standard
    /// The choice that changes nothing. An alert has at most one.
    case cancel
    /// A choice that loses data.
    case destructive
  }

  /// Its label.
  public let title: String
  /// What it means.
  public let role: Role

  /// Makes a button.
  public init(_ title: String, role: Role = .standard) {
    self.title = title
    self.role = role
  }

  /// "OK".
  public static let ok: AlertButton = AlertButton("OK")
  /// "Cancel".
  public static let cancel: AlertButton = AlertButton("Cancel", role: .cancel)
}

/// An alert that is shown, or is queued behind another.
public struct AlertRequest: Identifiable, Equatable, Sendable {
  /// Its identity.
  public let id: NavigationID
  /// The entry that requested the alert. The alert is removed when that entry closes.
  public let owner: NavigationID
  /// Its title.
  public let title: String
  /// The text under the title.
  public let message: String?
  /// Its buttons: at least one, and at most one that cancels.
  public let buttons: [AlertButton]

  @MainActor init(owner: NavigationID, title: String, message: String?, buttons: [AlertButton], at site: CallSite) {
    id = NavigationID()
    self.owner = owner
    self.title = title
    self.message = message
    // UIKit throws on a second cancel button, and cannot close an alert that has no buttons.
    let cancel = buttons.firstIndex { $0.role == .cancel }
    let kept = buttons.indices.filter { buttons[$0].role != .cancel || $0 == cancel }.map { buttons[$0] }
    if kept.count < buttons.count {
      Misuse.report(
        "The alert \"\(title)\" has more than one cancel button, so only the first is shown.",
        remedy: "Give the others another role.", at: site)
    }
    self.buttons = kept.isEmpty ? [.ok] : kept
  }

  /// The button that Return chooses: the first standard one, else the one that cancels, else the first.
  public var defaultButton: AlertButton {
    buttons.first { $0.role == .standard } ?? buttons.first { $0.role == .cancel } ?? buttons[0]
  }

  /// The button that Escape chooses: the one that cancels, else the only one. Without it the user has to choose.
  public var escapeButton: AlertButton? {
    buttons.first { $0.role == .cancel || buttons.count == 1 }
  }

  func isDuplicate(of other: AlertRequest) -> Bool {
    (owner, title, message, buttons) == (other.owner, other.title, other.message, other.buttons)
  }
}
