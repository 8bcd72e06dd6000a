/// Runs jobs from any thread on the main actor, in order. None is lost until its scope ends.
package struct Inbox: Sendable {
  private enum Item {
    case job(@MainActor () -> Void)
    case marker(CheckedContinuation<Void, Never>)
    case endOfBatch
  }

  /// The most items for one turn of the main actor, so that a flood leaves it time for other things.
  private static let batchLimit = 256

  private let items: AsyncStream<Item>.Continuation

  @MainActor package init(in parent: Scope) {
    let (stream, items) = AsyncStream<Item>.makeStream()
    self.items = items

    let activity = parent.clock.activity
    let id = activity.add(self)
    let scope = parent.child {
      activity.inboxes[id] = nil
      items.finish()
    }
    // Jobs must not count as part of the work that happened to create the inbox.
    Work.startUnownedTask {
      while let batch = await Self.nextBatch(from: stream, fedBy: items) {
        for item in batch {
          switch item {
          case .job(let job) where !scope.isEnded:
            activity.recordEvent()
            job()
          case .job, .endOfBatch: break
          case .marker(let waiter): waiter.resume()
          }
        }
      }
    }
  }

  /// Waits for an item, and takes it with those that are waiting behind it. Returns `nil` after the last.
  ///
  /// Reading a stream from the main actor would leave it and return for every item. A stream cannot say that it is
  /// empty, so the reader queues an item of its own and reads as far as that.
  @concurrent private static func nextBatch(
    from stream: AsyncStream<Item>, fedBy items: AsyncStream<Item>.Continuation
  ) async -> [Item]? {
    var batch: [Item] = []
    for await item in stream {
      if case .endOfBatch = item {
        if batch.isEmpty { continue } else { break }
      }
      if batch.isEmpty { items.yield(.endOfBatch) }
      batch.append(item)
      if batch.count == batchLimit { break }
    }
    return batch.isEmpty ? nil : batch
  }

  /// Runs `job` on the main actor, after every job posted before it.
  package func post(_ job: @escaping @MainActor () -> Void) {
    items.yield(.job(job))
  }

  /// Returns once every job posted so far has run.
  @MainActor func flush() async {
    await withCheckedContinuation { waiter in
      if case .terminated = items.yield(.marker(waiter)) { waiter.resume() }
    }
  }
}
