import Foundation

/// Narrows a list of messages.
public struct MessageFilter: Equatable, Sendable {
  /// Text to find in the sender's name or the subject, in any case.
  public var searchText = ""
  /// Whether to hide the messages that have been read.
  public var isUnreadOnly = false

  func includes(_ row: MessageRow) -> Bool {
    if isUnreadOnly && row.isRead { return false }
    let text = searchText.trimmed
    return text.isEmpty || [row.sender, row.subject].contains { $0.localizedCaseInsensitiveContains(text) }
  }
}
