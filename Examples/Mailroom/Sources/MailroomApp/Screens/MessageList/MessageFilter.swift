import Foundation

/// Narrows a list of messages.
public struct MessageFilter: Equatable, Sendable {
  /// Text to find in the sender's name or the subject, in any case.
  public var searchText = "" {
    didSet { searchKey = searchText.trimmed.searchKey }
  }
  /// Whether to hide the messages that have been read.
  public var isUnreadOnly = false

  private var searchKey = ""

  func includes(_ row: MessageRow) -> Bool {
    !(isUnreadOnly && row.isRead) && strstr(row.searchKey, searchKey) != nil
  }
}

extension String {
  /// A form whose bytes can be compared. A search that folds the case of each row as it goes is many times slower.
  var searchKey: String { lowercased().precomposedStringWithCanonicalMapping }
}
