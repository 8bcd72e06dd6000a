/// A hot signal that you send to: taps, gestures, notifications. It replays nothing, and never fails or finishes.
///
///     let taps = PushSignal<Void>()
///     taps.subscribe(in: lifetime) { print("tap") }
///     taps.send()
///
/// Subscribers are called in the order they subscribed. A send during a send waits its turn, so they all see the same
/// values in the same order. A subscriber receives only what is sent after it subscribed.
@MainActor public final class PushSignal<Value>: SignalProtocol {
  /// Unchecked for `operators`. Safe: a listener is released only after the access that removes it.
  @exclusivity(unchecked) @usableFromInline var listeners: SubscriberList<Listener<Value>> = SubscriberList()
  @usableFromInline let queue: ReentrancyQueue = ReentrancyQueue()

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
    let limit = listeners.nextID
    guard !queue.isRunning else { return queue.append { self.deliver(value, toIDsBelow: limit) } }
    queue.holdingJobs {
      deliver(value, toIDsBelow: limit)
    } onEndlessLoop: {
      Misuse.reportEndlessLoop(through: "\(Self.self)", at: CallSite(fileID, line))
    }
  }

  /// A handle that sends to this signal from any thread, until `lifetime` ends. It does not retain the signal.
  public func sender(in lifetime: Lifetime) -> Sender<Value> where Value: Sendable {
    Sender(inbox: Inbox(in: lifetime.scope)) { [weak self] in self?.send($0, fileID: $1.fileID, line: $1.line) }
  }

  package var hasListeners: Bool { listeners.count > 0 }

  @inlinable func listen(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    let id = listeners.add(Listener(scope: scope, receive: receive))
    scope.child { extendLifetime(self.listeners.remove(id)) }
  }

  @inlinable func deliver(_ value: Value, toIDsBelow limit: Int) {
    // Reading field by field saves retaining the whole listener.
    let slots = listeners.slots
    for index in slots.indices where slots[index].id < limit && slots[index].subscriber?.scope.isEnded == false {
      slots[index].subscriber?.receive(value)
    }
  }
}

@usableFromInline struct Listener<Value> {
  @usableFromInline let scope: Scope
  @usableFromInline let receive: @MainActor (Value) -> Void

  @inlinable init(scope: Scope, receive: @escaping @MainActor (Value) -> Void) {
    self.scope = scope
    self.receive = receive
  }
}

extension PushSignal where Value == Void {
  /// Notifies every subscriber that something happened.
  @inlinable public func send(fileID: StaticString = #fileID, line: UInt = #line) {
    send((), fileID: fileID, line: line)
  }
}
