import ReMVVM

/// A sheet or a window for writing a message. It gives no answer if the draft is kept or discarded.
public struct ComposeRoute: RestorableRoute, Codable {
  /// What became of the message.
  public enum Answer: Sendable {
    /// The server has it.
    case sent
    /// It is in the outbox, until the server can be reached.
    case queued
    /// The server cannot send it, and has it as a draft.
    case savedOnServer
  }

  /// The draft to edit. An id that no draft has starts a new one.
  public let draftID: Draft.ID

  /// A form that has its own window, or came back after a relaunch, has no caller to tell the user.
  public func action(forUnclaimed answer: Answer) -> (any StoreAction)? { answer.toast }
}

extension ComposeRoute.Answer {
  fileprivate var toast: ToastAction {
    switch self {
    case .sent: .show("Message sent")
    case .queued: .show("Message waiting in the outbox")
    case .savedOnServer: .show("Saved in the server's drafts, and not sent")
    }
  }
}

extension Router {
  /// Opens the form for a draft, then tells the user what became of the message.
  func compose(_ id: Draft.ID, inNewWindow: Bool, dispatcher: Dispatcher) {
    let route = ComposeRoute(draftID: id)
    // Two forms for one draft would overwrite each other.
    if let window = navigator?.windows?.navigator(showing: route) { return window.bringToFront() }
    guard !inNewWindow else { return present(route, as: .window) }
    lifetime.run {
      if let answer = await self.present(route) { dispatcher.dispatch(action: answer.toast) }
    }
  }
}
