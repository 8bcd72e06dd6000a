/// The failure of a signal that stayed silent for too long.
public struct SignalTimeout: Error, Equatable, CustomStringConvertible {
  /// How long it was given.
  public let limit: Duration

  /// What happened, in a sentence.
  public var description: String { "No value came within \(limit)." }
}

extension SignalProtocol {
  /// Sends a value once `interval` has passed without a newer one.
  ///
  /// A value that is waiting is sent at once when this signal finishes or fails, and dropped on cancellation.
  public func debounce(for interval: Duration) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      let held = HeldValue(into: sink)
      stream.subscribe(in: sink.scope) { value in
        held.replace(with: value)
        held.timer?.end()
        held.timer = sink.scope.schedule(after: interval, held.flush)
      } finish: {
        held.finish($0)
      }
    }
  }

  /// Sends the first value at once, then at most one in each `interval`: the latest, as the interval ends.
  ///
  /// A value that is waiting is sent at once when this signal finishes or fails, and dropped on cancellation.
  ///
  /// With `latest` false it drops the values that come less than `interval` after one that it sent. That form sets no
  /// timer and never sends late.
  ///
  ///     taps.throttle(for: .seconds(1), latest: false)
  public func throttle(for interval: Duration, latest: Bool = true) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      let held = HeldValue(into: sink)
      var pauseEnd = Duration.zero
      @MainActor func sendAndPause() {
        if latest { held.timer = held.last == nil ? nil : sink.scope.schedule(after: interval, sendAndPause) }
        pauseEnd = sink.scope.clock.now + interval.clamped
        held.flush()
      }
      stream.subscribe(in: sink.scope) { value in
        guard latest || sink.scope.clock.now >= pauseEnd else { return }
        held.replace(with: value)
        if held.timer == nil { sendAndPause() }
      } finish: {
        held.finish($0)
      }
    }
  }

  /// Sends each value, and the finish or failure, `interval` later and in the same order.
  ///
  /// A caller that awaits an action waits for this too, if that action subscribed to it and its input then finishes, as
  /// a request does.
  public func delay(for interval: Duration) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      var delayed = FIFOQueue<Message<Value, Failure>>()
      @MainActor func postpone(_ message: Message<Value, Failure>) -> Scope {
        delayed.append(message)
        // Real timers may swap places, so each one takes the oldest message rather than its own.
        return sink.scope.schedule(after: interval) { if let oldest = delayed.next() { sink.take(oldest) } }
      }
      weak var group: WorkGroup?
      stream.subscribe(in: sink.scope) { value in
        _ = postpone(.value(value))
      } finish: { failure in
        let timer = postpone(.finish(failure))
        group?.add(timer)
      }
      // Only now: to delay a signal that finishes at once, such as `just`, is to set a free-standing timer.
      group = WorkGroup.current.wrappedValue
    }
  }

  /// Fails with ``SignalTimeout`` if `limit` passes with no value, from the start or from the last value.
  public func timeout(after limit: Duration) -> PullSignal<Value> {
    asPull.chained { source, sink in
      var timer: Scope?
      @MainActor func restart() {
        timer?.end()
        // The timer does not hold up settling. The source does, if it has work in progress.
        timer = sink.scope.schedule(after: limit, kind: .endless) { sink.finish(SignalTimeout(limit: limit)) }
      }
      restart()
      source.connect(sink) { value in
        restart()
        sink.send(value)
      }
    }
  }
}

/// The value that `debounce` or `throttle` is holding back, and its timer.
@MainActor private final class HeldValue<Value, Failure: Error> {
  private(set) var last: Value?
  var timer: Scope?
  private let output: SerialSink<Value, Failure>

  init(into sink: Sink<Value, Failure>) {
    output = SerialSink(sink)
  }

  func replace(with value: Value) {
    extendLifetime(exchange(&last, with: value))
  }

  func flush() {
    if let value = last.take() { output.send(value) }
  }

  func finish(_ failure: Failure?) {
    flush()
    output.finish(failure)
  }
}
