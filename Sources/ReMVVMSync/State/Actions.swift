/// Sends a change again: a refused one at the end of the queue, and a failed one without the rest of its pause.
public struct RetryChange: StoreAction, Hashable, Codable, Sendable {
  /// Which change.
  public let id: PendingChange.ID

  /// Makes the action.
  public init(_ change: PendingChange) {
    id = change.id
  }
}

/// Takes a change back and forgets it.
///
/// Unless it ``PendingChange/isUnsent``, the server may have applied it all the same, and the data is fetched again.
public struct DiscardChange: StoreAction, Hashable, Codable, Sendable {
  /// Which change.
  public let id: PendingChange.ID

  /// Makes the action.
  public init(_ change: PendingChange) {
    id = change.id
  }
}

/// A step that an ``Outbox`` takes, as traces and a `TestStore` see it. It does not pass through middleware.
public struct OutboxAction<Value>: StoreAction, CustomReflectable {
  /// What happened, such as "sending markRead", "confirmed markRead" or "fetched".
  public let step: String

  let keyPath: AnyKeyPath
  let edit: (inout Synced<Value>) -> Void

  /// Only the step.
  public var customMirror: Mirror { Mirror(self, children: ["step": step], displayStyle: .struct) }
}
