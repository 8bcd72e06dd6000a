/// One-time events for a view: a toast, an error, a request for focus.
///
///     let toasts = EventSignal<String>()
///     toasts.send("Saved")  // held, since nobody listens
///     toasts.subscribe(in: lifetime) { show($0) }  // shows "Saved"
///
/// Each occurrence is delivered once, even if it equals the last, to all who listen at that moment. While nobody does,
/// events are held in order, without limit, for the next subscriber. It never fails or finishes.
@MainActor public final class EventSignal<Value>: SignalProtocol {
  private var listeners = Listeners<Value>()
  private var held = FIFOQueue<Value>()
  /// A job is an event, or `nil` for a new subscriber.
  private let queue = ReentrancyQueue<Value?>()

  /// Makes a signal with no events and no subscribers.
  public init() {}

  /// The events, with no way to send.
  public var stream: StreamSignal<Value> {
    AnySignal { sink in
      let listener = self.listeners.add(in: sink.scope, sink.receive)
      sink.scope.child { extendLifetime(self.listeners.remove(listener)) }
      self.deliver(adding: nil, at: CallSite(#fileID, #line))
    }
  }

  /// Delivers `event`, or holds it. After 1,000,000 sends that cause one another, the loop is cut and reported.
  public func send(_ event: Value, fileID: StaticString = #fileID, line: UInt = #line) {
    deliver(adding: .some(event), at: CallSite(fileID, line))
  }

  private func deliver(adding event: Value?, at site: CallSite) {
    guard !queue.isRunning else { return queue.append(event) }
    queue.run(
      { deliverHeldEvents(adding: event) }, thenEach: deliverHeldEvents,
      onEndlessLoop: { _ in Misuse.reportEndlessLoop(through: "\(Self.self)", at: site) })
  }

  private func deliverHeldEvents(adding event: Value?) {
    if let event { held.append(event) }
    while listeners.isAnyoneListening, let event = held.next() {
      let listeners = listeners
      listeners.deliver(event, toIDsBelow: .max)
    }
  }
}

extension EventSignal where Value == Void {
  /// Delivers one occurrence, or holds it.
  public func send(fileID: StaticString = #fileID, line: UInt = #line) {
    send((), fileID: fileID, line: line)
  }
}
