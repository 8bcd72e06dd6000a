import ReMVVMSync

package typealias MailPager = Pager<Folder.ID, Message, MailCursor>

/// Reads from a ``PagedMailServer`` into the store, and follows its changes.
@MainActor package final class PagedMail {
  /// An open message stays in the store while its list scrolls away.
  let messages: Query<Message.ID, Message>
  /// The messages that links name, by their ids on the server.
  private let linked: Query<String, Message?>
  private let server: any PagedMailServer
  private let cache: RowCache<Message>
  private let account: CurrentValue<Account>

  init(_ server: any PagedMailServer, store: Store<MailState>, outbox: MailOutbox) {
    let known = store.select(\.mailbox.confirmed)
    let account = store.select(\.account).map { $0 ?? .personal }
    self.server = server
    self.account = account
    cache = RowCache(\.messages, in: outbox)
    messages = Query(cache: cache) { id in
      guard let remoteID = known.value.messages[id: id]?.remoteID else { return nil }
      return try await server.message(remoteID, in: account.value, known: known.value)
    }
    linked = Query(in: store, staleAfter: .zero) { try await server.message($0, in: account.value, known: known.value) }
    EventStream(in: store, cursor: \.serverState) {
      try await server.changes(after: $0, in: account.value) { known.value }
    }
  }

  package func pager(of folder: Folder.ID, at cursor: MailCursor?, in lifetime: Lifetime) -> MailPager {
    Pager(
      query: folder, startingAt: cursor, rowLimit: 1_000, cache: cache,
      where: { $0.status.folderID == $1 && !$0.status.isDeleted }, sortedBy: { $0.date > $1.date }, in: lifetime,
      fetch: { [server, account] in try await server.page(of: $0, at: $1, in: account.value) })
  }

  /// Fetches a message into the store, wherever it is in its folder.
  func load(remoteID: String) async throws {
    if let message = try await linked.value(for: remoteID) ?? nil { messages.set(message, for: message.id) }
  }
}
