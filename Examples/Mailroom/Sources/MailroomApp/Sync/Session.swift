import ReMVVM

/// Gives each request a valid token. Requests that find it expired share one refresh.
@MainActor final class Session {
  private let server: SimulatedServer
  private let lifetime = Lifetime()
  private var token: SimulatedServer.Token?

  init(server: SimulatedServer) { self.server = server }

  func fetch(for account: Account) async throws -> Mailbox {
    try await authorized(account) { try await server.fetch(token: $0) }
  }

  func apply(_ edit: Edit, for account: Account) async throws -> [Change] {
    try await authorized(account) { try await server.apply(edit, token: $0) }
  }

  func send(_ draft: Draft, for account: Account) async throws -> Message {
    try await authorized(account) { try await server.send(draft, token: $0) }
  }

  private func authorized<Reply>(
    _ account: Account, _ request: @MainActor (SimulatedServer.Token) async throws -> Reply
  ) async throws -> Reply {
    let first = try await validToken(for: account)
    do {
      return try await request(first)
    } catch ServerError.tokenExpired {
      // A slower request may learn this after another has already replaced the token.
      if token == first { token = nil }
      return try await request(validToken(for: account))
    }
  }

  private func validToken(for account: Account) async throws -> SimulatedServer.Token {
    if let token, token.account == account { return token }
    return try await lifetime.runShared(key: account) { [self] in
      let fresh = try await server.issueToken(for: account)
      token = fresh
      return fresh
    }
  }
}
