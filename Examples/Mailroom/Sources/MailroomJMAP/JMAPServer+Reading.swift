import Foundation
import MailroomApp
import ReMVVM

extension JMAPServer {
  private static let pageSize = 50

  /// Updates the folders, other than the trash.
  public func fetch(_ account: Account, known: Mailbox) async throws -> Mailbox {
    var mailbox = known
    mailbox.folders = try await folders(of: account).shown
    return mailbox
  }

  /// Pages by the message at the edge, so that mail which comes or goes meanwhile moves nothing.
  public func page(of folder: Folder.ID, at cursor: MailCursor?, in account: Account) async throws
    -> Page<Message, MailCursor>
  {
    try check(account)
    let found = try await query(folder, at: cursor)
    let fetched = Entities(try await emails(ids: found.ids).filter { $0.mailboxIds[folder] == true })
    let messages = found.ids.compactMap { fetched[id: $0]?.message(in: folder) }
    // If all that were found have just gone, the same cursor finds others.
    return Page(
      messages,
      next: found.position + found.ids.count < found.total ?? 0 ? MailCursor(.older, messages.last) ?? cursor : nil,
      previous: found.position > 0 ? MailCursor(.newer, messages.first) ?? cursor : nil)
  }

  /// Returns the message, wherever it is filed.
  public func message(_ remoteID: String, in account: Account, known: Mailbox) async throws -> Message? {
    let trashID = try await folders(of: account).trashID
    return try await emails(ids: [remoteID]).first?.message(trashID: trashID, known: known)
  }

  /// Polls `Email/changes`, and the folders, which have the unread counts.
  public func changes(after state: String?, in account: Account, known: @escaping @MainActor () -> Mailbox) async throws
    -> AsyncThrowingStream<MailEvent, any Error>
  {
    try check(account)
    var changes = try await changes(since: state)
    var isFirst = true
    let next: @MainActor () async throws -> MailEvent = { [self] in
      while true {
        if !exchange(&isFirst, with: false) {
          if !changes.hasMoreChanges { try await AppClock.current.sleep(for: pollInterval) }
          changes = try await self.changes(since: changes.newState)
        }
        let emails = try await emails(ids: changes.created + changes.updated)
        let folders = try await folders(of: account)
        guard changes.newState != changes.oldState || folders.shown != known().folders else { continue }
        return MailEvent(
          state: changes.newState, folders: folders.shown,
          messages: emails.map { $0.message(trashID: folders.trashID, known: known()) },
          removedIDs: changes.destroyed.map(\.stableHash))
      }
    }
    return AsyncThrowingStream { try await next() }
  }

  private func changes(since state: String?) async throws -> Changes {
    guard let state else {
      let now: List<Email> = try await connection.call("Email/get", ["ids": [String]()])
      return Changes(oldState: "", newState: now.state, hasMoreChanges: false, created: [], updated: [], destroyed: [])
    }
    do {
      return try await connection.call("Email/changes", ["sinceState": state, "maxChanges": 200])
    } catch ServerError
      .refused
    {
      throw UnusableCursorError()
    }
  }

  private func query(_ folder: Folder.ID, at cursor: MailCursor?) async throws -> QueryResult {
    func query(_ range: [String: Any], filter: [String: Any] = [:]) async throws -> QueryResult {
      let arguments: [String: Any] = [
        "filter": filter.merging(["inMailbox": folder]) { $1 }, "calculateTotal": true, "limit": Self.pageSize,
        "sort": [["property": "receivedAt", "isAscending": false]],
      ]
      return try await connection.call("Email/query", arguments.merging(range) { $1 })
    }
    guard let cursor else { return try await query([:]) }
    let offset =
      switch cursor.side {
      case .newer: -Self.pageSize
      case .around: -Self.pageSize / 2
      case .older: 1
      }
    do { return try await query(["anchor": cursor.remoteID, "anchorOffset": offset]) } catch ServerError.refused {
      // The message has left the folder. Those of its second may have been on either side, so the page includes them.
      let date = cursor.side == .newer ? cursor.date : cursor.date + 1
      let newerCount = try await query(["limit": 1], filter: ["after": date.formatted(.iso8601)]).total ?? 0
      return try await query(["position": max(newerCount + min(offset, 0), 0)])
    }
  }
}

extension [RemoteFolder] {
  fileprivate var trashID: String? { first { $0.role == "trash" }?.id }

  fileprivate var shown: Entities<Folder> {
    let sorted = sorted { ($0.role == "inbox" ? "" : $0.name) < ($1.role == "inbox" ? "" : $1.name) }
    return Entities(
      sorted.filter { $0.role != "trash" }.map { Folder(id: $0.id, name: $0.name, unreadCount: $0.unreadEmails) })
  }
}
