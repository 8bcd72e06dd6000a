#if canImport(Combine)
  import Combine

  /// One run of a signal for a Combine subscriber. Signals have no back-pressure, so values wait here for demand.
  ///
  /// The run retains this object, which retains the subscriber, until it is cancelled or has sent the completion.
  @MainActor final class SignalSubscription<Value, Failure: Error>: Subscription {
    private nonisolated let clock: AppClock
    /// Set by the thread that cancels, so that values stop before the main actor has ended the run.
    private nonisolated let isCancelled: Locked<Bool> = Locked(false)

    private let lifetime: Lifetime
    private let keepsOnlyLatest: Bool
    /// A job stands for a value or a completion that arrived while the subscriber was being called.
    private let calls: ReentrancyQueue = ReentrancyQueue()

    /// `nil` once the subscription has ended.
    private var subscriber: (any Subscriber<Value, Failure>)?
    private var demand: Subscribers.Demand = .none
    private var waiting: FIFOQueue<Value> = FIFOQueue()
    private var completion: Subscribers.Completion<Failure>?

    init(for subscriber: any Subscriber<Value, Failure>, keepsOnlyLatest: Bool, clock: AppClock) {
      self.subscriber = subscriber
      self.keepsOnlyLatest = keepsOnlyLatest
      self.clock = clock
      lifetime = Lifetime(clock: clock)
    }

    /// The signal starts last, so it never runs for a subscriber that cancels at once, and nothing overlaps this call.
    func start(_ signal: AnySignal<Value, Failure>) {
      subscriber?.receive(subscription: self)
      guard !isCancelled.value else { return }
      signal.subscribe(in: lifetime.scope) { value in
        self.add(value)
      } finish: { failure in
        self.completion = failure.map { .failure($0) } ?? .finished
        self.deliver()
      }
    }

    nonisolated func request(_ demand: Subscribers.Demand) {
      clock.nowOrLater {
        self.demand += demand
        // A delivery that is in progress reads the demand again before each value.
        if !self.calls.isRunning { self.deliver() }
      }
    }

    nonisolated func cancel() {
      isCancelled.update { $0 = true }
      clock.nowOrLater { self.end() }
    }

    private func add(_ value: Value) {
      waiting.append(value)
      let isOutdated = keepsOnlyLatest && waiting.count > 1 && demand < waiting.count
      let dropped = isOutdated ? waiting.next() : nil
      withExtendedLifetime(dropped, deliver)
    }

    private func deliver() {
      guard !calls.isRunning else { return calls.append(deliverWaiting) }
      calls.holdingJobs(during: deliverWaiting) {
        Misuse.reportEndlessLoop(through: "a publisher of \(Value.self)", at: CallSite(#fileID, #line))
      }
    }

    /// Values that arrive meanwhile are left to their own jobs, so that `calls` can count them and cut an endless loop.
    private func deliverWaiting() {
      for _ in 0..<waiting.count {
        guard demand > 0, !isCancelled.value, let subscriber, let value = waiting.next() else { break }
        demand -= 1
        // Two statements, because the subscriber may also call `request`, which changes `demand`.
        let more = subscriber.receive(value)
        demand += more
      }
      guard waiting.isEmpty, let completion, let subscriber, !isCancelled.value else { return }
      end()
      subscriber.receive(completion: completion)
    }

    private func end() {
      // Moved out, and released only once the run has ended, because a `deinit` may call back.
      let held = (subscriber.take(), exchange(&waiting, with: FIFOQueue()), completion.take())
      withExtendedLifetime(held) { lifetime.end() }
    }
  }
#endif
