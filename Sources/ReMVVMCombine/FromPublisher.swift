#if canImport(Combine)
  import Combine

  extension AnySignal where Failure == Never {
    /// Subscribes to a Combine publisher that cannot fail, once for each subscriber, and cancels when that one ends.
    ///
    ///     StreamSignal(player.volumePublisher).bind(to: volume, in: lifetime)
    ///
    /// It asks for every value, and keeps their order. One that is published on the main queue is sent at once, unless
    /// earlier ones are still on their way. One from elsewhere waits, without limit, for a later turn of the main actor.
    ///
    /// `AppClock.settle()` waits for the values that have been published, but not for the publisher to finish.
    public init<Upstream: Publisher>(_ publisher: Upstream)
    where Upstream.Output == Value, Upstream.Failure == Never, Value: Sendable {
      self.init { sink in
        publisher.subscribe(SinkSubscriber<Value, Never>(feeding: sink))
      }
    }
  }

  extension AnySignal where Failure == any Error {
    /// Subscribes to a Combine publisher, once for each subscriber, and finishes or fails as it does.
    ///
    ///     PullSignal(session.dataTaskPublisher(for: url), isEndless: false)
    ///
    /// It asks for every value, and keeps their order. One that is published on the main queue is sent at once, unless
    /// earlier ones are still on their way. One from elsewhere waits, without limit, for a later turn of the main actor.
    ///
    /// - Parameters:
    ///   - publisher: It is subscribed to on the main actor, and cancelled when the subscriber's lifetime ends.
    ///   - isEndless: Whether it may go on for ever. Otherwise it is running work until it finishes, and holds up
    ///     `AppClock.settle()` and a caller that awaits an action.
    ///   - fileID: The caller's file.
    ///   - line: The caller's line.
    public init<Upstream: Publisher>(
      _ publisher: Upstream, isEndless: Bool, fileID: StaticString = #fileID, line: UInt = #line
    ) where Upstream.Output == Value, Value: Sendable {
      self.init { sink in
        if !isEndless { sink.scope.countAsRunningWork(fileID: fileID, line: line) }
        let typed = Sink<Value, Upstream.Failure>(scope: sink.scope, send: sink.receive) { sink.finish($0) }
        publisher.subscribe(SinkSubscriber(feeding: typed))
      }
    }
  }
#endif
