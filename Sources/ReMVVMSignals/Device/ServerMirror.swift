/// An outbox, to the explorer.
@MainActor package protocol ServerMirror: AnyObject {
  /// What it has yet to get through to the server, as the subject of a sentence.
  var unfinishedRequest: String? { get }

  /// Fetches without changing the store. It is `nil` if there is no way to.
  func fetchForComparison() async throws -> (shown: Any, server: Any)?
}
