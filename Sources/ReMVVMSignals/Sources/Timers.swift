extension AnySignal where Value == Void, Failure == Never {
  /// Fires once, `delay` after it is subscribed to, and finishes.
  public static func timer(after delay: Duration) -> StreamSignal<Void> {
    AnySignal { sink in
      sink.scope.schedule(after: delay) {
        sink.send(())
        sink.finish(nil)
      }
    }
  }

  /// Fires each time `interval` has passed, without drifting and without holding up `AppClock.settle()`.
  ///
  /// Ticks missed while the app was suspended come as one. An interval of zero or less is misuse, and never fires.
  public static func timer(
    every interval: Duration, fileID: StaticString = #fileID, line: UInt = #line
  ) -> StreamSignal<Void> {
    guard interval > .zero else {
      Misuse.report(
        "A timer cannot repeat every \(interval).", remedy: "Give it an interval above zero.",
        at: CallSite(fileID, line))
      return .empty
    }
    let interval = interval.clamped
    return AnySignal { sink in
      @MainActor func wait(until deadline: Duration) {
        sink.scope.schedule(at: deadline, kind: .endless) {
          let now = sink.scope.clock.now
          wait(until: (deadline + interval > now ? deadline : now) + interval)
          sink.send(())
        }
      }
      wait(until: sink.scope.clock.now + interval)
    }
  }
}
