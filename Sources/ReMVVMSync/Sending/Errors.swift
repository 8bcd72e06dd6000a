/// What an error from the server means to an ``Outbox``.
public enum ErrorKind {
  /// The server will never do this. The change is taken back, and the user is told.
  case refusal
  /// It may work later. It is tried again without limit, after a pause that doubles from a second to a minute.
  case temporary
  /// The same, but nothing is sent or fetched until the server's own wait is over too.
  case retryAfter(Duration)
  /// The token has expired. Nothing is sent or fetched until `renew` returns, which may wait for the user to sign in.
  /// If another user does, change the account before it returns.
  case expiredToken(renew: @MainActor () async throws -> Void)
}

/// Why a caller of an ``Outbox`` gets no answer from the server.
public enum OutboxError: Error, CustomStringConvertible {
  /// There is nothing to refresh from while the device is offline.
  case offline
  /// The change was discarded, dropped by middleware or sent by another process, or its account or store has ended.
  case noAnswer
  /// The change holds the id of a row that the server has refused, so it was not sent.
  case rowWasRefused
  /// Newer changes were sent while the app could not decode this one. It might undo them, so it waits for a ``RetryChange``.
  case overtaken

  /// The reason in words.
  public var description: String {
    switch self {
    case .offline: "The device is offline."
    case .noAnswer: "The server's answer will not come."
    case .rowWasRefused: "The server has refused what this change is about."
    case .overtaken: "Newer changes were sent before this one could be."
    }
  }
}
