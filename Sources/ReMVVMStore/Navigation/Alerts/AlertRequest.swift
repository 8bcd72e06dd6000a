/// An alert, a dialog or a prompt that is shown, or is queued behind another.
public struct AlertRequest: Identifiable, Equatable, Sendable {
  /// A button as it is shown. Two with the same title are different buttons.
  public struct Button: Hashable, Sendable {
    /// Its label.
    public let title: String
    /// What it means.
    public let role: AlertButton.Role
    /// Its position among the buttons that the caller gave.
    let index: Int
  }

  /// What the user chose and typed. The text shows in no trace or log, since it may be a password.
  public struct Answer: CustomReflectable {
    let button: Button
    let texts: [String]

    /// Makes an answer from one of the request's buttons and, for a prompt, the text of each field.
    public init(_ button: Button, texts: [String] = []) {
      self.button = button
      self.texts = texts
    }

    /// A mirror that has only the button.
    public var customMirror: Mirror { Mirror(self, children: ["button": button]) }
  }

  enum Kind: Equatable {
    case alert
    case dialog(anchor: String?)
    case prompt([AlertField])
  }

  /// Its identity.
  public let id: NavigationID = NavigationID()
  /// The entry that requested the alert. The alert is removed when that entry closes.
  public let owner: NavigationID
  /// Its title.
  public let title: String
  /// The text under the title.
  public let message: String?
  /// Its buttons: at least one, and at most one that cancels.
  public let buttons: [Button]
  let kind: Kind
  /// What the question is about, where its words do not say.
  let subject: (any Hashable & Sendable)?

  /// Whether it is a choice among values, to show as an action sheet. Then it always has a button that cancels.
  public var isDialog: Bool { kind == .dialog(anchor: anchor) }
  /// The name of the view that a dialog points at.
  public var anchor: String? { if case .dialog(let anchor) = kind { anchor } else { nil } }
  /// The text fields of a prompt.
  public var fields: [AlertField] { if case .prompt(let fields) = kind { fields } else { [] } }

  /// The button that Return chooses: the first standard one, else the one that cancels, else the first.
  public var defaultButton: Button {
    buttons.first { $0.role == .standard } ?? buttons.first { $0.role == .cancel } ?? buttons[0]
  }

  /// The button that Escape chooses: the one that cancels, else the only one. Without it the user has to choose.
  public var escapeButton: Button? { buttons.first { $0.role == .cancel || buttons.count == 1 } }

  /// Compares ids. A request never changes, so equal ids imply equal requests.
  public static func == (left: AlertRequest, right: AlertRequest) -> Bool { left.id == right.id }

  func isDuplicate(of other: AlertRequest) -> Bool {
    (owner, title, message, buttons, fields) == (other.owner, other.title, other.message, other.buttons, other.fields)
      && subject.map { AnyHashable($0) } == other.subject.map { AnyHashable($0) }
  }
}
