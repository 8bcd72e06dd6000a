/// A text field of a prompt.
public struct AlertField: Hashable, Sendable {
  /// What the field shows while it is empty.
  public let placeholder: String
  /// The text that it starts with.
  public let text: String
  /// Whether it hides what is typed.
  public let isSecure: Bool

  /// Makes a field.
  public init(_ placeholder: String = "", text: String = "", isSecure: Bool = false) {
    self.placeholder = placeholder
    self.text = text
    self.isSecure = isSecure
  }
}
