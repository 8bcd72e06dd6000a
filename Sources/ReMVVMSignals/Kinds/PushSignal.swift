/// A hot signal that you send to: taps, gestures, notifications. It replays nothing, and never fails or finishes.
///
///     let taps = PushSignal<Void>()
///     taps.subscribe(in: lifetime) { print("tap") }
///     taps.send()
///
/// Subscribers are called in the order they subscribed. A send during a send waits its turn, so they all see the same
/// values in the same order. A subscriber receives only what is sent after it subscribed.
@MainActor public final class PushSignal<Value>: SignalProtocol {
  /// Unchecked for the `operators` benchmark. Safe: delivering works on a copy, and a removed closure is moved out.
  @exclusivity(unchecked) @usableFromInline var listeners = Listeners<Value>()
  @usableFromInline let queue = ReentrancyQueue<(value: Value, listenerLimit: Int)>()

  /// Makes a signal with no subscribers.
  @inlinable public init() {}

  /// The values, with no way to send.
  @inlinable public var stream: StreamSignal<Value> {
    AnySignal { self.listen(in: $0.scope, $0.receive) }
  }

  /// Calls `receive` with each value sent from now on, until `lifetime` ends.
  @inlinable public func subscribe(in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void) {
    listen(in: lifetime.scope, receive)
  }

  /// Gives `value` to every subscriber. After 1,000,000 sends that cause one another, the loop is cut and reported.
  @inlinable public func send(_ value: Value, fileID: StaticString = #fileID, line: UInt = #line) {
    guard !queue.isRunning else { return queue.append((value, listeners.nextListenerID)) }
    queue.run {
      let listeners = listeners
      listeners.deliver(value, toIDsBelow: .max)
    } thenEach: { queued in
      let listeners = listeners
      listeners.deliver(queued.value, toIDsBelow: queued.listenerLimit)
    } onEndlessLoop: { _ in
      Misuse.reportEndlessLoop(through: "\(Self.self)", at: CallSite(fileID, line))
    }
  }

  /// A handle that sends to this signal from any thread, until `lifetime` ends. It does not retain the signal.
  public func sender(in lifetime: Lifetime) -> Sender<Value> where Value: Sendable {
    Sender(inbox: Inbox(in: lifetime.scope)) { [weak self] in self?.send($0, fileID: $1.fileID, line: $1.line) }
  }

  package var hasListeners: Bool { listeners.count > 0 }

  @inlinable func listen(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    let listener = listeners.add(in: scope, receive)
    @MainActor func remove() { extendLifetime(listeners.remove(listener)) }
    scope.child(onEnd: remove)
  }
}

extension PushSignal where Value == Void {
  /// Notifies every subscriber that something happened.
  @inlinable public func send(fileID: StaticString = #fileID, line: UInt = #line) {
    send((), fileID: fileID, line: line)
  }
}

extension Misuse {
  @MainActor @usableFromInline package static func reportEndlessLoop(through signal: String, at site: CallSite) {
    report(
      "A subscriber of \(signal) keeps feeding it, so the loop was cut after \(endlessLoopLimit) values.",
      remedy: "Send only when something has changed, or bind both ways with `TwoWayValue`.", at: site)
  }
}
