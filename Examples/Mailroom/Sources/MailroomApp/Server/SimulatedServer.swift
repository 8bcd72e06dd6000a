import Foundation
import Observation
import ReMVVM

/// A mail server in memory, whose delays and failures can be scripted. It sends no real mail.
@MainActor @Observable public final class SimulatedServer {
  struct Token: Equatable {
    let account: Account
    let number: Int
  }

  /// The offline switch. While it is off, every request fails.
  public var isOnline = true
  /// How long a request takes, unless its script says otherwise. The server acts on it halfway through.
  public var latency = Duration.milliseconds(400)
  /// How long a new token is valid, in seconds.
  public var tokenLifetime: TimeInterval = 3600
  /// The server's own copy of each account's mail. Edit it to play another device, or mail arriving.
  public var mailboxes: [Account: Mailbox]
  /// The requests that the app has made, in order, whatever became of them.
  public private(set) var requests: [Request] = []
  /// The drafts that have been sent, in order.
  public private(set) var deliveries: [Draft] = []
  /// How many tokens have been issued. Only the latest of each account is valid.
  public private(set) var tokensIssued = 0

  /// Gives an account its mailbox, before its first request is answered.
  var loadMailbox: (@MainActor (Account) async -> Mailbox)?
  var scripts: [Request: ArraySlice<Step>] = [:]
  private var validTokens: [Account: (token: Token, expiry: Date)] = [:]
  // A request that is repeated after a lost reply gets the same answer, and has no second effect.
  // That goes for a refused edit too: after a kill it may come again, behind edits that were made after it.
  private var editReplies: [Edit.ID: Result<Void, any Error>] = [:]
  private var sentMessages: [Draft.ID: Message] = [:]
  private let clock = AppClock.current
  private let now: @Sendable () -> Date

  /// Makes a server that holds `mailboxes`. Its delays run on the current `AppClock`.
  public init(mailboxes: [Account: Mailbox], now: @escaping @Sendable () -> Date = { Date() }) {
    self.mailboxes = mailboxes
    self.now = now
  }

  /// An account's mail, which is empty until it has any.
  public subscript(account: Account) -> Mailbox {
    get { mailboxes[account] ?? Mailbox() }
    set { mailboxes[account] = newValue }
  }

  func issueToken(for account: Account) async throws -> Token {
    if mailboxes[account] == nil { mailboxes[account] = await loadMailbox?(account) }
    return try await respond(to: .token, token: nil) {
      tokensIssued += 1
      let token = Token(account: account, number: tokensIssued)
      validTokens[account] = (token, now() + tokenLifetime)
      return token
    }
  }

  func fetch(token: Token) async throws -> Mailbox {
    try await respond(to: .fetch, token: token) { self[token.account] }
  }

  /// Returns what the edited values are now. After a repeated request, later edits may have changed them again.
  func apply(_ edit: Edit, token: Token) async throws -> [Change] {
    try await respond(to: .edit, token: token, earlierReply: editReplies[edit.id]) {
      self[token.account].apply(edit.changes)
    } remember: {
      editReplies[edit.id] = $0
    }
    return self[token.account].currentValues(for: edit.changes)
  }

  func send(_ draft: Draft, token: Token) async throws -> Message {
    try await respond(to: .send, token: token, earlierReply: sentMessages[draft.id].map { .success($0) }) {
      if let stranger = (draft.toAddresses + draft.ccAddresses).first(where: { !$0.hasSuffix("@example.com") }) {
        throw ServerError.refused(reason: "This server cannot deliver to \(stranger).")
      }
      let messages = self[token.account].messages
      var id = messages.count
      while messages.contains(id: id) { id += 1 }
      let message = Message(
        id: id, senderID: Contact.userID, date: now(), subject: draft.subject, body: draft.body,
        status: Message.Status(folderID: Folder.sentID, isRead: true))
      self[token.account].messages.append(message)
      sentMessages[draft.id] = message
      deliveries.append(draft)
      return message
    }
  }

  private func respond<Reply>(
    to request: Request, token: Token?, earlierReply: Result<Reply, any Error>? = nil, with act: () throws -> Reply,
    remember: (Result<Reply, any Error>) -> Void = { _ in }
  ) async throws -> Reply {
    requests.append(request)
    if let token, validTokens[token.account].map({ $0.token == token && now() < $0.expiry }) != true {
      try await travel(for: latency)
      throw ServerError.tokenExpired
    }
    let step = scripts[request]?.popFirst() ?? Step()
    let outcome = step.outcome
    let eachWay = (step.delay ?? latency) / 2

    try await travel(for: eachWay)
    let result = Result {
      if outcome == .loseRequest { throw ServerError.unreachable }
      if let earlierReply { return try earlierReply.get() }
      if case .refuse(let reason) = outcome { throw ServerError.refused(reason: reason) }
      return try act()
    }
    if outcome != .loseRequest { remember(result) }
    try await travel(for: eachWay)
    if outcome == .loseReply { throw ServerError.unreachable }
    return try result.get()
  }

  private func travel(for duration: Duration) async throws {
    try await clock.sleep(for: duration)
    guard isOnline else { throw ServerError.unreachable }
  }
}
