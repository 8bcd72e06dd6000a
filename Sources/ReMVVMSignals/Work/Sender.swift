/// A handle that sends values to the main actor from any thread.
///
/// It loses nothing and keeps each thread's order; values wait in an unbounded buffer. It retains nothing, and once
/// its lifetime has ended it does nothing.
public struct Sender<Value: Sendable>: Sendable {
  private let inbox: Inbox
  private let receive: @MainActor (Value, CallSite) -> Void

  package init(inbox: Inbox, receive: @escaping @MainActor (Value, CallSite) -> Void) {
    self.inbox = inbox
    self.receive = receive
  }

  /// Delivers `value` on a later turn of the main actor, even when called from it.
  public func send(_ value: Value, fileID: StaticString = #fileID, line: UInt = #line) {
    inbox.post { receive(value, CallSite(fileID, line)) }
  }
}
