/// Runs jobs from any thread on the main actor, in order. None is lost until its scope ends.
package final class Inbox: Sendable {
  /// The most jobs for one turn of the main actor, so that a flood leaves it time for other things.
  private static let batchLimit: Int = 256

  /// `nil` once the scope has ended.
  private let jobs: Locked<FIFOQueue<@MainActor () -> Void>?> = Locked(FIFOQueue())
  private let wakeUps: AsyncStream<Void>.Continuation

  @MainActor package init(in scope: Scope) {
    let (stream, wakeUps) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    self.wakeUps = wakeUps
    let activity = scope.clock.activity
    activity.inboxes[ObjectIdentifier(self)] = self
    scope.child { [self] in
      activity.inboxes[ObjectIdentifier(self)] = nil
      wakeUps.finish()
      extendLifetime(jobs.update { $0.take() })
    }
    // Jobs must not count as part of the work that happened to create the inbox.
    Work.startUnownedTask { [self, origin = Origin()] in
      for await _ in stream {
        for _ in 0..<Self.batchLimit {
          guard !scope.isEnded, let job = jobs.update({ $0?.next() }) else { break }
          activity.recordEvent()
          Origin.with(origin, job)
        }
        if !isEmpty { wakeUps.yield() }
      }
    }
  }

  var isEmpty: Bool { jobs.update { $0?.isEmpty != false } }

  /// Runs `job` on the main actor, after every job posted before it.
  package func post(_ job: @escaping @MainActor () -> Void) {
    jobs.update { $0?.append(job) }
    wakeUps.yield()
  }
}
