/// Narrows a list of messages.
public struct MessageFilter: Equatable, Sendable {
  /// Words to find in the sender's name or the subject.
  public var searchText = ""
  /// Whether to hide the messages that have been read.
  public var isUnreadOnly = false
}
