/// What the explorer has done to the network of one clock.
struct SimulatedNetwork {
  enum Fate {
    case slow, failing, slowReply, lostReply
  }

  /// What becomes of the next requests.
  var fates: ArraySlice<Fate> = []
  /// Slow replies overlap what happens next, and the quick ones between overtake them.
  var isEveryOtherReplySlow: Bool = false
  var requestCount: Int = 0
  /// Whether a stub has said when its server acts, so that a request can be told from its reply.
  var hasServer: Bool = false

  mutating func nextFate() -> Fate? {
    requestCount += 1
    return fates.popFirst() ?? (isEveryOtherReplySlow && requestCount.isMultiple(of: 2) ? .slowReply : nil)
  }
}

extension ManualClock {
  private struct RequestFailure: Error, CustomStringConvertible {
    let description: String = "the error of a simulated request"
  }

  /// Stands for the network in a stub: it sleeps for a tenth of a second, and throws if the device is offline.
  ///
  ///     func search(_ text: String) async throws -> [Book] {
  ///       try await clock.simulateRequest()
  ///       return samples.filter { $0.title.contains(text) }
  ///     }
  ///
  /// An ``Explorer`` makes some of these take 20 seconds, and some throw.
  public func simulateRequest() async throws {
    let fate = network.nextFate()
    try await travel(for: .milliseconds(100), isSlow: fate == .slow || fate == .slowReply, isLost: fate == .failing)
  }

  /// Stands for the network between an app and its server, which is `serve`. Each way takes a twentieth of a second.
  ///
  ///     func search(_ text: String) async throws -> [Book] {
  ///       try await clock.simulateRequest { samples.filter { $0.title.contains(text) } }
  ///     }
  ///
  /// An ``Explorer`` loses requests, loses replies, makes either take 20 seconds, and takes the device offline.
  public func simulateRequest<Reply>(_ serve: @MainActor () throws -> Reply) async throws -> Reply {
    network.hasServer = true
    let fate = network.nextFate()
    try await travel(for: .milliseconds(50), isSlow: fate == .slow, isLost: fate == .failing)
    let reply = Result { try serve() }
    try await travel(for: .milliseconds(50), isSlow: fate == .slowReply, isLost: fate == .lostReply)
    return try reply.get()
  }

  private func travel(for duration: Duration, isSlow: Bool, isLost: Bool) async throws {
    try await sleep(for: isSlow ? .seconds(20) : duration)
    if isLost || !device.isOnline { throw RequestFailure() }
  }
}
