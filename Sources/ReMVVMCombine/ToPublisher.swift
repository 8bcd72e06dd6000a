#if canImport(Combine)
  import Combine

  extension SignalProtocol {
    /// This signal as a Combine publisher. Each subscriber gets its own run, until it cancels or the signal ends.
    ///
    ///     store.select(\.name).publisher.sink { label.text = $0 }.store(in: &cancellables)
    ///
    /// A value that has no demand waits, in order and without limit, and a finish or failure waits behind it. A current
    /// value keeps only its latest instead; to keep every one, use `stream.publisher`.
    ///
    /// The subscriber is called only on the main actor, and never during another of its calls. Subscribing, requesting
    /// and cancelling are safe on any thread. On the main queue they take effect at once, and from elsewhere on a later
    /// turn of the main actor, except that a cancellation always stops further values at once.
    ///
    /// Time operators use the clock that is `AppClock.current` when this property is read.
    public var publisher: AnyPublisher<Value, Failure> {
      SignalPublisher(signal: stream, keepsOnlyLatest: self is any CurrentValueProtocol, clock: .current)
        .eraseToAnyPublisher()
    }
  }

  private struct SignalPublisher<Output, Failure: Error>: Publisher {
    let signal: AnySignal<Output, Failure>
    let keepsOnlyLatest: Bool
    let clock: AppClock

    func receive<Downstream: Subscriber>(subscriber: Downstream)
    where Downstream.Input == Output, Downstream.Failure == Failure {
      // Safe: a Combine subscriber may be called on any thread, and from here on only the main actor uses this one.
      nonisolated(unsafe) let subscriber: any Subscriber<Output, Failure> = subscriber
      clock.nowOrLater { [signal, keepsOnlyLatest, clock] in
        SignalSubscription(for: subscriber, keepsOnlyLatest: keepsOnlyLatest, clock: clock).start(signal)
      }
    }
  }
#endif
