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

/// A write to a ``RowCache``, as traces and a `TestStore` see it. It does not pass through middleware.
public struct CacheAction: StoreAction, CustomReflectable {
  /// What happened, such as "loaded 50 rows".
  public let step: String

  /// A function that edits the store's state.
  let edit: Any

  func apply<State>(to state: inout State) { (edit as? (inout State) -> Void)?(&state) }

  /// Only the step.
  public var customMirror: Mirror { Mirror(self, children: ["step": step], displayStyle: .struct) }
}

/// A step that an ``Outbox`` takes, as traces and a `TestStore` see it. It does not pass through middleware.
public struct OutboxAction<Value>: OutboxStep, StoreAction, CustomReflectable {
  /// What happened, such as "sending markRead", "confirmed markRead" or "fetched".
  public let step: String

  let keyPath: AnyKeyPath
  let edit: (inout Synced<Value>) -> Void
  /// Given where `edit` replaces all the data with a copy that was computed earlier.
  var editOfOtherData: ((inout Synced<Value>) -> Void)?

  var forOtherData: any StoreAction { OutboxAction(step: step, keyPath: keyPath, edit: editOfOtherData ?? edit) }

  /// Only the step.
  public var customMirror: Mirror { Mirror(self, children: ["step": step], displayStyle: .struct) }
}

/// An `OutboxAction`, whatever its value.
protocol OutboxStep {
  /// The same step, to be reduced on data other than the store's.
  var forOtherData: any StoreAction { get }
}
