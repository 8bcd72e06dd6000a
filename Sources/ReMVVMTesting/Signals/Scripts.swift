extension AnySignal {
  /// Sends each value at its time after the subscription, on the subscriber's ``ManualClock``.
  ///
  ///     StreamSignal.script([.at(.seconds(1), "s"), .at(.seconds(2), "sw")]).bind(to: viewModel.query, in: lifetime)
  ///
  /// Values for the same time keep their order, and come before a finish at that time. Without `end` it never finishes.
  public static func script(_ values: [Timed<Value>], finishingAt end: Duration? = nil) -> AnySignal<Value, Failure> {
    script(values, end: end, failure: nil)
  }

  /// Sends each value at its time after the subscription, and fails with `error` at `end`.
  public static func script(
    _ values: [Timed<Value>], failingAt end: Duration, with error: any Error
  ) -> PullSignal<Value> where Failure == any Error {
    script(values, end: end, failure: error)
  }

  private static func script(_ values: [Timed<Value>], end: Duration?, failure: Failure?) -> AnySignal<Value, Failure> {
    AnySignal { sink in
      for timed in values { sink.scope.schedule(after: timed.time) { sink.send(timed.value) } }
      if let end { sink.scope.schedule(after: end) { sink.finish(failure) } }
    }
  }
}
