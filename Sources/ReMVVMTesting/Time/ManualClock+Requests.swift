extension ManualClock {
  enum RequestFate {
    case slow, failing
  }

  private struct RequestFailure: Error, CustomStringConvertible {
    let description: String = "the error of a simulated request"
  }

  /// Stands for the network in a stub: it sleeps for a tenth of a second.
  ///
  ///     func search(_ text: String) async throws -> [Book] {
  ///       try await clock.simulateRequest()
  ///       return samples.filter { $0.title.contains(text) }
  ///     }
  ///
  /// An ``Explorer`` makes some of these take 20 seconds, and some throw.
  public func simulateRequest() async throws {
    hasSimulatedRequest = true
    let fate = requestFates.popFirst()
    try await sleep(for: fate == .slow ? .seconds(20) : .milliseconds(100))
    if fate == .failing { throw RequestFailure() }
  }
}
