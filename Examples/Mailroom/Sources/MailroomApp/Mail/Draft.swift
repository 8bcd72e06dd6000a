import Foundation

/// A message that is being written, or is waiting in the outbox.
public struct Draft: Identifiable, Equatable, Codable, Sendable {
  /// Tells drafts apart.
  public let id: UUID
  /// The recipients' addresses as typed, separated by commas.
  public var to = ""
  /// The addresses that get a copy, in the same form.
  public var cc = ""
  /// The subject line.
  public var subject = ""
  /// The plain text.
  public var body = ""
  /// Why the server would not send the draft. Editing it clears this.
  public internal(set) var refusal: String?

  package init(id: UUID) {
    self.id = id
  }

  /// Whether there is nothing in it to lose.
  public var isBlank: Bool { [to, cc, subject, body].allSatisfy(\.trimmed.isEmpty) }

  package var toAddresses: [String] { addresses(in: to) }
  package var ccAddresses: [String] { addresses(in: cc) }

  private func addresses(in text: String) -> [String] {
    text.split(separator: ",").map { $0.trimmed.lowercased() }.filter { !$0.isEmpty }
  }
}

extension StringProtocol {
  var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
}
