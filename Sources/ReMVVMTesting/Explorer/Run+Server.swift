// The network, and the check that an app with an outbox ends up showing what its server has.
extension Run {
  static var goingOnline: String { "Go online" }
  static var slowReplies: String { "Every other reply is slow from now on" }

  private var outboxes: [any ServerMirror] { clock.activity.outboxes.compactMap { $0.object as? any ServerMirror } }

  /// - Parameter all: Whether to offer them even if the app has not been seen to make a request.
  func networkChoices(all: Bool) -> [Choice] {
    let mood = clock.network.isEveryOtherReplySlow ? "Replies are quick from now on" : Self.slowReplies
    let forRequests = [
      Choice(.request, "The next request is slow") { [clock] in clock.network.fates.append(.slow) },
      Choice(.request, "The next request fails") { [clock] in clock.network.fates.append(.failing) },
      Choice(.network, mood) { [clock] in clock.network.isEveryOtherReplySlow.toggle() },
    ]
    let forServers = [
      Choice(.request, "The next reply is slow") { [clock] in clock.network.fates.append(.slowReply) },
      Choice(.request, "The next reply is lost") { [clock] in clock.network.fates.append(.lostReply) },
    ]
    let connection = Choice(.network, clock.device.isOnline ? "Go offline" : Self.goingOnline) { [clock] in
      clock.device.isOnline.toggle()
    }
    let place = Choice(.network, clock.device.isInForeground ? "Go to the background" : "Return to the foreground") {
      [clock] in clock.device.isInForeground.toggle()
    }
    return (all || coverage.simulatesRequests ? forRequests : []) + (all || coverage.simulatesServer ? forServers : [])
      + (all || coverage.simulatesServer || clock.device.isFollowed ? [connection, place] : [])
  }

  var unfinishedRequest: Finding? {
    outboxes.lazy.compactMap(\.unfinishedRequest).first.map {
      Finding(kind: "outbox", message: "\($0) has not got through to the server, ten minutes after the last step.")
    }
  }

  /// Whether nothing more will happen until the user acts. A later fetch would hide a difference, so this is the time
  /// to look.
  var isAtRestWithServer: Bool {
    !outboxes.isEmpty && clock.timers.all.allSatisfy { $0.kind == .endless } && clock.device.isOnline
      && unfinishedRequest == nil
  }

  func compareWithServer() async -> Finding? {
    let network = exchange(&clock.network, with: SimulatedNetwork())
    defer { clock.network = network }
    for outbox in outboxes {
      var sides: (shown: Any, server: Any)?
      let work = lifetime.run { sides = try? await outbox.fetchForComparison() }
      await clock.settle()
      for _ in 0..<100 where !work.isFinished && !isOver { await advanceToNextTimer() }
      guard let (shown, server) = sides else { continue }
      var differences = Differences()
      if let first = differences.compare(Self.rows(in: server), Self.rows(in: shown), at: "rows").first {
        return Finding(kind: "server", message: "The app has ended up showing what the server does not have. \(first)")
      }
    }
    return nil
  }

  /// Each row, by its list and id. Their order is left out, as is a cursor or a date of fetching beside them.
  private static func rows(in value: Any, at path: String = "") -> [String: Any] {
    var found: [String: Any] = [:]
    let mirror = Mirror(reflecting: value)
    guard mirror.displayStyle != .class else { return found }
    for (label, child) in mirror.children {
      if mirror.displayStyle == .collection, let row = child as? any Identifiable {
        found["\(path) \(row.id)"] = row
      } else if mirror.displayStyle == .dictionary, let (key, value) = child as? (key: Any, value: Any) {
        let inner = rows(in: value, at: "\(path) \(key)")
        found.merge(inner.isEmpty ? ["\(path) \(key)": value] : inner) { old, _ in old }
      } else {
        found.merge(rows(in: child, at: "\(path).\(label ?? "")")) { old, _ in old }
      }
    }
    return found
  }
}
