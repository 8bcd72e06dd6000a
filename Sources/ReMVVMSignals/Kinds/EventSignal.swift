/// One-time events for a view: a toast, an error, a request for focus.
///
///     let toasts = EventSignal<String>()
///     toasts.send("Saved")  // held, since nobody listens
///     toasts.subscribe(in: lifetime) { show($0) }  // shows "Saved"
///
/// Each occurrence is delivered once, even if it equals the last, to all who listen at that moment. While nobody does,
/// events are held in order, without limit, for the next subscriber. It never fails or finishes.
@MainActor public final class EventSignal<Value>: SignalProtocol {
  private let output: PushSignal<Value> = PushSignal()
  private var held: FIFOQueue<Value> = FIFOQueue()

  /// Makes a signal with no events and no subscribers.
  public init() {}

  /// The events, with no way to send.
  public var stream: StreamSignal<Value> {
    AnySignal { sink in
      self.output.listen(in: sink.scope, sink.receive)
      self.deliver(adding: nil, at: CallSite(#fileID, #line))
    }
  }

  /// Delivers `event`, or holds it. After 1,000,000 sends that cause one another, the loop is cut and reported.
  public func send(_ event: Value, fileID: StaticString = #fileID, line: UInt = #line) {
    deliver(adding: .some(event), at: CallSite(fileID, line))
  }

  private func deliver(adding event: Value?, at site: CallSite) {
    guard !output.queue.isRunning else { return output.queue.append { self.deliverHeld(adding: event) } }
    output.queue.holdingJobs {
      deliverHeld(adding: event)
    } onEndlessLoop: {
      Misuse.reportEndlessLoop(through: "\(Self.self)", at: site)
    }
  }

  private func deliverHeld(adding event: Value?) {
    if let event { held.append(event) }
    // A listener whose scope has ended may have yet to leave.
    while output.listeners.slots.contains(where: { $0.subscriber?.scope.isEnded == false }), let next = held.next() {
      output.deliver(next, toIDsBelow: .max)
    }
  }
}

extension EventSignal where Value == Void {
  /// Delivers one occurrence, or holds it.
  public func send(fileID: StaticString = #fileID, line: UInt = #line) {
    send((), fileID: fileID, line: line)
  }
}
