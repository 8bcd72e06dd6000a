enum ServerError: Error {
  /// No reply came. The server may or may not have acted on the request.
  case unreachable
  case tokenExpired
  /// The server will not do this, so there is no point in asking again.
  case refused(reason: String)
}
