import ReMVVM

/// A sheet for writing a message. It gives no answer if the draft is kept or discarded.
public struct ComposeRoute: AnsweringRoute {
  /// What became of the message.
  public enum Answer: Sendable {
    /// The server has it.
    case sent
    /// It is in the outbox, until the server can be reached.
    case queued
  }

  /// The draft to edit. An id that no draft has starts a new one.
  public let draftID: Draft.ID
}

extension Router {
  /// Presents the compose sheet, then tells the user what became of the message.
  func compose(_ id: Draft.ID, dispatcher: Dispatcher) {
    lifetime.run {
      guard let answer = await self.present(ComposeRoute(draftID: id)) else { return }
      dispatcher.dispatch(action: ToastAction.show(answer == .sent ? "Message sent" : "Message waiting in the outbox"))
    }
  }
}
