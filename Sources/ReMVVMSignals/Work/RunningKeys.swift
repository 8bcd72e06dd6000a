/// Counts what is unfinished under each key of one lifetime.
@MainActor package final class RunningKeys {
  private var counts: [AnyHashable: Int] = [:]

  package subscript(isRunning key: AnyHashable) -> Bool { counts[key] != nil }

  fileprivate func add(_ amount: Int, to key: AnyHashable) {
    let count = counts[key, default: 0] + amount
    counts[key] = count == 0 ? nil : count
  }
}

/// Publishes a lifetime's ``RunningKeys`` as a current value, which only a higher module can do.
@MainActor package protocol RunningKeysPublisher: AnyObject {
  func runningKeysDidChange()
}

extension Lifetime {
  /// Counts `key` as running, and returns the closure to call once when that ends.
  ///
  /// The caller notifies the publisher afterwards, since that runs subscribers.
  package func beginRunning(_ key: AnyHashable) -> @MainActor () -> Void {
    runningKeys.add(1, to: key)
    return { [weak self] in
      self?.runningKeys.add(-1, to: key)
      self?.runningKeysPublisher?.runningKeysDidChange()
    }
  }
}
