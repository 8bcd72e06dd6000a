/// Why a request to a ``MailServer`` failed.
public enum ServerError: Error, Equatable, CustomStringConvertible {
  /// No reply came. The server may or may not have acted on the request.
  case unreachable
  /// The app must sign in again.
  case sessionExpired
  /// The server asks for a pause.
  case busy(for: Duration)
  /// It will not work until someone puts this right, as with a wrong password. Nothing is given up meanwhile.
  case needsAttention(reason: String)
  /// The server will not do this, so there is no point in asking again.
  case refused(reason: String)

  /// What to tell the user.
  public var description: String {
    switch self {
    case .unreachable: "The server cannot be reached."
    case .sessionExpired: "The session has expired."
    case .busy: "The server is busy."
    case .needsAttention(let reason), .refused(let reason): reason
    }
  }
}
