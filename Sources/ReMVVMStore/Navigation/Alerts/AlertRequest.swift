/// An alert, a dialog or a prompt that is shown, or is queued behind another.
///
/// A host that reads only its title, message and buttons still gives every caller an answer.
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
  /// Whether it is a choice among values, to show as an action sheet. Then it always has a button that cancels.
  public internal(set) var isDialog = false
  /// The name of the view that a dialog points at.
  public internal(set) var anchor: String?
  /// The text fields of a prompt.
  public internal(set) var fields: [AlertField] = []

  /// What the question is about, where its words do not say.
  var subject: (any Hashable & Sendable)?
  /// For each of `buttons`, the one that the caller gave, before its title was translated.
  private let givenButtons: [AlertButton]

  @MainActor init(
    owner: NavigationID, title: String, message: String?, buttons: [AlertButton],
    translations: [AlertButton: AlertButton], at site: CallSite
  ) {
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
    givenButtons = kept.isEmpty ? [.ok] : kept
    self.buttons = givenButtons.map { translations[$0] ?? $0 }
  }

  /// The button that Return chooses: the first standard one, else the one that cancels, else the first.
  public var defaultButton: AlertButton {
    buttons.first { $0.role == .standard } ?? buttons.first { $0.role == .cancel } ?? buttons[0]
  }

  /// The button that Escape chooses: the one that cancels, else the only one. Without it the user has to choose.
  public var escapeButton: AlertButton? {
    buttons.first { $0.role == .cancel || buttons.count == 1 }
  }

  /// Compares ids. A request never changes, so equal ids imply equal requests.
  public static func == (left: AlertRequest, right: AlertRequest) -> Bool { left.id == right.id }

  /// The caller's own button for one that was chosen.
  func givenButton(for chosen: AlertButton) -> AlertButton {
    var given = buttons.firstIndex(of: chosen).map { givenButtons[$0] } ?? chosen
    given.input = chosen.input
    return given
  }

  func isDuplicate(of other: AlertRequest) -> Bool {
    (owner, title, message, buttons, fields) == (other.owner, other.title, other.message, other.buttons, other.fields)
      && subject.map { AnyHashable($0) } == other.subject.map { AnyHashable($0) }
  }
}
