import Foundation

/// What a client and its copies remember between requests. It is safe to share because `lock` guards all that changes.
final class ClientMemory: @unchecked Sendable {
  private let lock = NSLock()
  private var limitEnd: Duration?
  private var hasGaps = false

  /// Whether GitHub gave up on a page of the latest search before it had found every match.
  var mayMissResults: Bool { lock.withLock { hasGaps } }

  func notePage(isFirst: Bool, isIncomplete: Bool) {
    lock.withLock { hasGaps = isIncomplete || (hasGaps && !isFirst) }
  }

  /// The seconds for which nothing may be sent, if any.
  func wait(at now: Duration) -> Double? {
    lock.withLock { limitEnd.flatMap { $0 > now ? ($0 - now) / .seconds(1) : nil } }
  }

  /// A slower response never shortens the wait.
  func sendNothing(until end: Duration) {
    lock.withLock { limitEnd = max(limitEnd ?? end, end) }
  }
}
