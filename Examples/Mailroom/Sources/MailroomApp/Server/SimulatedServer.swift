import Foundation
import ReMVVM

/// A mail server in memory, whose delays and failures can be scripted. It sends no real mail.
@MainActor public final class SimulatedServer: MailServer {
  /// How long a request takes, unless its script says otherwise. The server acts on it halfway through.
  public var latency = Duration.milliseconds(400)
  /// Carries each request instead, as the explorer's network does. It calls the closure if the request arrives.
  public var network: (@MainActor (@MainActor () -> Void) async throws -> Void)?
  /// How long a session is valid, in seconds.
  public var sessionLifetime: TimeInterval = 3600
  /// The server's own copy of each account's mail. Edit it to play another device, or mail arriving.
  public var mailboxes: [Account: Mailbox]
  /// The requests that the app has made, in order, whatever became of them.
  public private(set) var requests: [Request] = []
  /// The drafts that have been sent, in order.
  public private(set) var deliveries: [Draft] = []
  /// It delivers to `deliveries`.
  public let deliversMail = true

  /// Gives an account its mailbox, before its first request is answered.
  var loadMailbox: (@MainActor (Account) async -> Mailbox)?
  var scripts: [Request: ArraySlice<Step>] = [:]
  private var sessionStarts: [Account: Date] = [:]
  private var repliesByKey: [UUID: Result<Any, any Error>] = [:]
  private let clock = AppClock.current
  private let now: @Sendable () -> Date

  /// Makes a server that holds `mailboxes`. Its delays run on the current `AppClock`, and it cannot be reached while that
  /// clock's device is offline.
  public init(mailboxes: [Account: Mailbox], now: @escaping @Sendable () -> Date = { Date() }) {
    self.mailboxes = mailboxes
    self.now = now
  }

  /// An account's mail, which is empty until it has any.
  public subscript(account: Account) -> Mailbox {
    get { mailboxes[account] ?? Mailbox() }
    set { mailboxes[account] = newValue }
  }

  /// Makes every session expire now.
  public func endSessions() { sessionStarts = sessionStarts.mapValues { _ in .distantPast } }

  /// Starts a session that lasts for ``sessionLifetime``. An account's first request starts one too.
  public func signIn(to account: Account) async throws {
    try await respond(to: .signIn, in: account) { sessionStarts[account] = now() }
  }

  /// Returns all of the account's mail.
  public func fetch(_ account: Account, known: Mailbox) async throws -> Mailbox {
    try await respond(to: .fetch, in: account) { self[account] }
  }

  /// Applies all of the changes or none.
  public func apply(_ changes: [Change], key: UUID, in account: Account, known: Mailbox) async throws -> [Change] {
    try await respond(to: .edit, in: account, key: key) {
      self[account].apply(changes)
      return self[account].currentValues(for: changes)
    }
  }

  /// Numbers the folder.
  public func addFolder(named name: String, key: UUID, in account: Account) async throws -> Folder.ID {
    try await respond(to: .edit, in: account, key: key) {
      let id = "folder-\(self[account].folders.count)"
      self[account].folders.upsert(Folder(id: id, name: name))
      return id
    }
  }

  /// Delivers only to `example.com`, and files the message as sent.
  public func send(_ draft: Draft, key: UUID, from account: Account) async throws -> Message {
    try await respond(to: .send, in: account, key: key) {
      if let stranger = (draft.toAddresses + draft.ccAddresses).first(where: { !$0.hasSuffix("@example.com") }) {
        throw ServerError.refused(reason: "This server cannot deliver to \(stranger).")
      }
      let messages = self[account].messages
      var id = messages.count
      while messages.contains(id: id) { id += 1 }
      let message = Message(
        id: id, senderID: Contact.userID, date: now(), subject: draft.subject, body: draft.body,
        status: Message.Status(folderID: Folder.sentID, isRead: true))
      self[account].messages.append(message)
      deliveries.append(draft)
      return message
    }
  }

  private func respond<Reply>(to request: Request, in account: Account, key: UUID? = nil, with act: () throws -> Reply)
    async throws -> Reply
  {
    if mailboxes[account] == nil { mailboxes[account] = await loadMailbox?(account) }
    requests.append(request)
    let start = sessionStarts[account] ?? now()
    sessionStarts[account] = start
    let hasExpired = request != .signIn && now() >= start + sessionLifetime
    let step = hasExpired ? Step() : scripts[request]?.popFirst() ?? Step()

    var result = Result<Any, any Error>.failure(ServerError.unreachable)
    try await carry(taking: step.delay ?? latency) {
      guard !hasExpired else {
        result = .failure(ServerError.sessionExpired)
        return
      }
      guard step.outcome != .loseRequest else { return }
      result =
        key.flatMap { repliesByKey[$0] }
        ?? Result {
          if case .refuse(let reason) = step.outcome { throw ServerError.refused(reason: reason) }
          return try act()
        }
      if let key { repliesByKey[key] = result }
    }
    guard step.outcome != .loseReply, let reply = try result.get() as? Reply else { throw ServerError.unreachable }
    return reply
  }

  private func carry(taking duration: Duration, _ serve: @MainActor () -> Void) async throws {
    if let network { return try await network(serve) }
    try await travel(for: duration / 2)
    serve()
    try await travel(for: duration / 2)
  }

  private func travel(for duration: Duration) async throws {
    try await clock.sleep(for: duration)
    guard clock.device.isOnline else { throw ServerError.unreachable }
  }
}
