extension SignalProtocol {
  /// Subscribes, and returns the first value.
  ///
  /// - Returns: `nil` if the signal finishes, `lifetime` ends or the task is cancelled first.
  /// - Throws: The failure of a pull signal.
  public func firstValue(in lifetime: Lifetime) async throws(Failure) -> Value? {
    let buffer = SignalBuffer(take(1), in: lifetime.scope, capacity: 1)
    defer { buffer.scope.end() }
    return try await buffer.next()
  }

  /// Subscribes now, and gives the values as an async sequence.
  ///
  ///     for await tap in taps.values(in: lifetime) { await handle(tap) }
  ///
  /// Values wait in order until they are read. With more than `limit` waiting the oldest is dropped, though one is
  /// always kept. A failure is thrown after the values before it. The loop and the subscription end when the signal
  /// finishes, `lifetime` ends, the task is cancelled or the sequence is released.
  public func values(in lifetime: Lifetime, keepingNewest limit: Int = .max) -> SignalValues<Value, Failure>
  where Value: Sendable {
    SignalValues(SignalBuffer(stream, in: lifetime.scope, capacity: max(limit, 1)))
  }
}

/// One subscription to a signal, read with `for await`. Each value goes to one reader.
public final class SignalValues<Element: Sendable, Failure: Error>: AsyncSequence, Sendable {
  /// Reads the subscription.
  public struct AsyncIterator: AsyncIteratorProtocol, Sendable {
    fileprivate let values: SignalValues

    /// The next value, or `nil` at the end.
    public func next() async throws(Failure) -> Element? {
      try await values.buffer.next()
    }
  }

  private let buffer: SignalBuffer<Element, Failure>

  fileprivate init(_ buffer: SignalBuffer<Element, Failure>) {
    self.buffer = buffer
  }

  deinit {
    buffer.scope.tree.clock.later(buffer.scope.end)
  }

  /// Makes an iterator that goes on where the last one stopped.
  public func makeAsyncIterator() -> AsyncIterator {
    AsyncIterator(values: self)
  }
}

/// Keeps what a signal has sent until a task reads it.
@MainActor private final class SignalBuffer<Value, Failure: Error> {
  let scope: Scope
  private var unread: FIFOQueue<(value: Value, era: Int)> = FIFOQueue()
  private var failure: Failure?
  private var isFinished: Bool = false
  private var readers: [Promise<Void>] = []

  init(_ signal: AnySignal<Value, Failure>, in parent: Scope, capacity: Int) {
    scope = parent.child()
    scope.child { self.wakeReaders() }
    signal.subscribe(in: scope) { [self] value in
      unread.append((value, Origin.currentEra))
      let dropped = unread.count > capacity ? unread.next() : nil
      withExtendedLifetime(dropped, wakeReaders)
    } finish: { [self] in
      isFinished = true
      failure = $0
      wakeReaders()
    }
  }

  func next() async throws(Failure) -> Value? {
    while !scope.isEnded, !Task.isCancelled {
      if let (value, era) = unread.next() {
        // A loop over taps acts for each tap, as a subscriber would, however long ago the loop began.
        if Failure.self == Never.self { Origin.current?.era = era }
        return value
      }
      if let failure = failure.take() { throw failure }
      if isFinished { break }
      let arrival = Promise<Void>()
      readers.append(arrival)
      // A pull signal answers by itself. Any other waits for the user.
      await arrival.value(isOpenEnded: Failure.self == Never.self)
    }
    scope.end()
    return nil
  }

  private func wakeReaders() {
    for reader in exchange(&readers, with: []) { reader.fulfil(()) }
  }
}
