extension SimulatedServer {
  /// A kind of request. Each kind has a script of its own.
  public enum Request: Sendable {
    case signIn, fetch, edit, send
  }

  /// How the server treats one request.
  public enum Outcome: Equatable, Sendable {
    /// It does what was asked.
    case accept
    /// It refuses, with a reason to show to the user.
    case refuse(String)
    /// It never gets the request.
    case loseRequest
    /// It does what was asked, but the app never gets the reply.
    case loseReply
  }

  struct Step {
    var outcome = Outcome.accept
    var delay: Duration?
  }

  /// Adds to the script for one kind of request. Each request uses up one outcome; with none left, it is accepted.
  ///
  ///     server.script(.edit, .accept, .refuse("Over quota."), taking: .seconds(2))
  public func script(_ request: Request, _ outcomes: Outcome..., taking delay: Duration? = nil) {
    scripts[request, default: []] += outcomes.map { Step(outcome: $0, delay: delay) }
  }
}
