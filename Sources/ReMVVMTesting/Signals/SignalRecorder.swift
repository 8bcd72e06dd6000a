/// Subscribes to a signal, and records each value with its time.
///
///     let recorder = SignalRecorder(query.debounce(for: .seconds(1)), clock: clock)
///     query.send("swift")
///     await clock.advance(by: .seconds(5))
///     #expect(recorder.timeline == [.at(.seconds(1), "swift")])
///
/// Times are measured from the recorder's creation. Releasing the recorder ends the subscription.
@MainActor public final class SignalRecorder<Value> {
  /// The values so far, each with its time.
  public private(set) var timeline: [Timed<Value>] = []
  /// When the signal finished or failed, if it has.
  public private(set) var endTime: Duration?
  /// What the signal failed with, if it has.
  public private(set) var failure: (any Error)?

  private let lifetime: Lifetime

  /// Subscribes to `signal`, whose time operators then run on `clock`.
  public init<Signal: SignalProtocol>(_ signal: Signal, clock: AppClock = .current) where Signal.Value == Value {
    lifetime = Lifetime(clock: clock)
    let start = clock.now
    signal.stream.subscribe(in: lifetime.scope) { [weak self] value in
      self?.timeline.append(.at(clock.now - start, value))
    } finish: { [weak self] failure in
      self?.endTime = clock.now - start
      self?.failure = failure
    }
  }

  /// The values so far.
  public var values: [Value] { timeline.map(\.value) }

  /// Cancels the subscription, and keeps what was recorded.
  public func stop() {
    lifetime.end()
  }
}
