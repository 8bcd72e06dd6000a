extension SignalProtocol {
  /// Gives all subscribers one run of this signal, which starts with the first of them and belongs to `lifetime`.
  ///
  ///     let profile = PullSignal { try await api.profile() }.share(replay: 1, in: lifetime)
  ///
  /// A later subscriber first gets the last `replay` values, and the finish or failure if that has come. The run is
  /// never repeated. Ending `lifetime` cancels it, and finishes the subscribers that are left.
  public func share(replay: Int = 0, in lifetime: Lifetime) -> AnySignal<Value, Failure> {
    let stream = stream
    return AnySignal(over: stream.nesting, start: SharedRun(of: stream, replay: replay, in: lifetime.scope).join)
  }

  /// Gives all subscribers one run of this signal, for as long as any is left.
  ///
  ///     let position = locations.share(replay: 1)
  ///
  /// The first subscriber starts the run, on its own clock, and the last to leave cancels it. One who comes meanwhile
  /// first gets the last `replay` values. After a cancellation, finish or failure nothing is kept, and the next
  /// subscriber starts a new run, so `retry` works on the result.
  public func share(replay: Int = 0) -> AnySignal<Value, Failure> {
    weak var current: CountedRun<Value, Failure>?
    return chained { stream, sink in
      let unfinished = current?.isJoinable == true ? current : nil
      let counted = unfinished ?? CountedRun(of: stream, replay: replay, on: sink.scope.clock)
      current = counted
      counted.join(sink)
    }
  }
}

/// A run that its subscribers retain, and that the last of them ends.
@MainActor private final class CountedRun<Value, Failure: Error> {
  private let run: SharedRun<Value, Failure>
  private let owner: Lifetime
  private var subscribers: [ObjectIdentifier: Scope] = [:]

  init(of source: AnySignal<Value, Failure>, replay: Int, on clock: AppClock) {
    owner = Lifetime(clock: clock)
    run = SharedRun(of: source, replay: replay, in: owner.scope)
  }

  /// A subscriber whose lifetime was deallocated leaves only on a later turn, but no longer counts.
  var isJoinable: Bool { run.ending == nil && subscribers.values.contains { !$0.isEnded } }

  func join(_ sink: Sink<Value, Failure>) {
    // A scope of its own, since one subscriber may join twice.
    let membership = sink.scope.child()
    subscribers[ObjectIdentifier(membership)] = membership
    membership.child { [self] in
      subscribers[ObjectIdentifier(membership)] = nil
      // The run may be the last subscriber of another, and so on up a chain of any length.
      if subscribers.isEmpty { CallChain.pass(owner.end) }
    }
    run.join(sink)
  }
}

@MainActor private final class SharedRun<Value, Failure: Error> {
  private let owner: Scope
  private let replay: Int
  private let messages: PushSignal<Message<Value, Failure>> = PushSignal()
  private var unstarted: AnySignal<Value, Failure>?
  private var recent: FIFOQueue<Value> = FIFOQueue()
  /// The finish or the failure, once it has come.
  private(set) var ending: Message<Value, Failure>?

  init(of source: AnySignal<Value, Failure>, replay: Int, in owner: Scope) {
    unstarted = source
    self.replay = replay
    self.owner = owner
  }

  func join(_ sink: Sink<Value, Failure>) {
    let output = SerialSink(sink)
    var history = recent
    let ending = ending
    messages.listen(in: sink.scope, Sink(scope: sink.scope, send: output.send, finish: output.finish).take)
    output.run { while let value = history.next() { sink.send(value) } }
    if case .finish(let failure) = ending { output.finish(failure) }
    if let source = unstarted.take() { start(source, for: sink.scope) }
  }

  private func start(_ source: AnySignal<Value, Failure>, for firstSubscriber: Scope) {
    let run = owner.child { self.finish(nil) }
    // The run starts on the first subscriber's stack, so it goes on counting towards the next relay.
    run.operatorDepth = firstSubscriber.operatorDepth
    run.relay = firstSubscriber.relay
    source.subscribe(in: run) { [self] value in
      CallChain.pass { self.send(value) }
    } finish: { [self] failure in
      CallChain.pass {
        self.finish(failure)
        run.end()
      }
    }
  }

  private func send(_ value: Value) {
    guard ending == nil else { return }
    recent.append(value)
    let oldest = recent.count > replay ? recent.next() : nil
    messages.send(.value(value))
    extendLifetime(oldest)
  }

  private func finish(_ failure: Failure?) {
    guard ending == nil else { return }
    ending = .finish(failure)
    messages.send(.finish(failure))
  }
}
