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

  /// "OK", or what ``Routes/setButtonTitles(ok:cancel:)`` says.
  public static let ok: AlertButton = AlertButton("OK")
  /// "Cancel", or what ``Routes/setButtonTitles(ok:cancel:)`` says.
  public static let cancel: AlertButton = AlertButton("Cancel", role: .cancel)
}
