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
  private var isDelivering = false
  /// Counts the sends that subscribers have made in this turn.
  private var nestedSends = 0

  /// Makes a signal with no events and no subscribers.
  public init() {}

  /// The events, with no way to send.
  public var stream: StreamSignal<Value> {
    AnySignal { sink in
      let listener = self.listeners.add(in: sink.scope, sink.receive)
      sink.scope.child { self.listeners.remove(listener) }
      self.deliver()
    }
  }

  /// Delivers `event`, or holds it. After 1,000,000 sends that cause one another, the loop is cut and reported.
  public func send(_ event: Value, fileID: StaticString = #fileID, line: UInt = #line) {
    if isDelivering { nestedSends += 1 }
    if nestedSends <= FIFOQueue<Value>.limit {
      held.append(event)
      deliver()
    } else if nestedSends == FIFOQueue<Value>.limit + 1 {
      Misuse.reportEndlessLoop(through: "\(Self.self)", at: CallSite(fileID, line))
    }
  }

  private func deliver() {
    guard !isDelivering else { return }
    isDelivering = true
    while listeners.isAnyoneListening, let event = held.next() {
      listeners.deliver(event, to: listeners.nextListenerID)
    }
    isDelivering = false
    nestedSends = 0
  }
}

extension EventSignal where Value == Void {
  /// Delivers one occurrence, or holds it.
  public func send(fileID: StaticString = #fileID, line: UInt = #line) {
    send((), fileID: fileID, line: line)
  }
}
