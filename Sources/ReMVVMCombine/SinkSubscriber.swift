#if canImport(Combine)
  import Combine

  /// Passes what a publisher sends, on any thread, to one run of a signal.
  ///
  /// Combine calls it on any thread, so it is not isolated and it gives Combine no closures.
  final class SinkSubscriber<Input: Sendable, Failure: Error>: Subscriber, Sendable {
    /// Safe to share: `cancel()` is the only call that is made through it, and Combine allows that on any thread.
    private struct Upstream: @unchecked Sendable {
      let subscription: any Subscription
    }

    private struct State {
      var upstream: Upstream?
      var hasEnded: Bool = false
      /// How many calls are in the inbox. While there are any, a call on the main queue has to go behind them.
      var postedCount: Int = 0
    }

    private let state: Locked<State> = Locked(State())
    private let inbox: Inbox
    /// `nil` once the run has ended, since a publisher may keep its subscriber for longer.
    @MainActor private var sink: Sink<Input, Failure>?

    @MainActor init(feeding sink: Sink<Input, Failure>) {
      inbox = Inbox(in: sink.scope)
      // A subject calls its subscriber again if it is sent to during a call.
      self.sink = sink.serialised()
      sink.scope.child { self.end() }
    }

    func receive(subscription: any Subscription) {
      let upstream = Upstream(subscription: subscription)
      let isWanted = state.update { state in
        guard !state.hasEnded, state.upstream == nil else { return false }
        state.upstream = upstream
        return true
      }
      // On this thread, because a subject drops what it is sent before the request.
      isWanted ? subscription.request(.unlimited) : subscription.cancel()
    }

    func receive(_ input: Input) -> Subscribers.Demand {
      runInOrder { self.sink?.send(input) }
      return .none
    }

    func receive(completion: Subscribers.Completion<Failure>) {
      // A publisher that has completed is not cancelled.
      extendLifetime(takeUpstream())
      let failure: Failure? = if case .failure(let error) = completion { error } else { nil }
      runInOrder { self.sink?.finish(failure) }
    }

    private func runInOrder(_ call: @escaping @MainActor () -> Void) {
      if MainQueue.isCurrent, state.value.postedCount == 0 { return MainActor.assumeIsolated(call) }
      state.update { $0.postedCount += 1 }
      inbox.post {
        self.state.update { $0.postedCount -= 1 }
        call()
      }
    }

    @MainActor private func end() {
      let sink = sink.take()
      withExtendedLifetime(sink) { takeUpstream()?.subscription.cancel() }
    }

    /// The caller cancels or releases it, outside the lock. A subscription that comes later is refused.
    private func takeUpstream() -> Upstream? {
      state.update { state in
        state.hasEnded = true
        return state.upstream.take()
      }
    }
  }
#endif
