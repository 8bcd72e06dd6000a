import Foundation

/// One job of an outbox: a change, a fetch, or the save that ends a run of changes.
@MainActor final class Request<State> {
  var work: Work?
  /// Set once the state says that the change is being sent.
  var changeID: PendingChange.ID?
  /// The session's, when the server was asked.
  var renewalCount: Int = 0
  var isDiscarded: Bool = false
  /// Set once the state says that a fetch is under way.
  var isFetch: Bool = false
  /// They wait for that fetch.
  var callers: [Callers.Answer] = []

  /// The state when the server was asked, and the actions that have written to the confirmed data since.
  var start: State?
  var events: [any StoreAction] = []

  func isWanted<Value>(by synced: Synced<Value>) -> Bool {
    isFetch ? synced.isRefreshing : isDiscarded || changeID.map(synced.log.contains) != false
  }

  func answerCallers(with result: Result<Any, any Error>) {
    for caller in exchange(&callers, with: []) { caller.fulfil(result) }
  }
}

/// Sends the mutations of one type.
@MainActor protocol ChangeSender<Value> {
  associatedtype Value
  typealias Confirm = (inout Synced<Value>, Overlap<Value>?) -> Void

  func send(_ change: PendingChange, key: UUID) async throws -> (reply: Any, confirm: Confirm)
}

struct TypedSender<Change: Mutation>: ChangeSender {
  typealias Value = Change.Value

  let request: @MainActor (Change, UUID) async throws -> Change.Reply

  func send(_ change: PendingChange, key: UUID) async throws -> (reply: Any, confirm: Confirm) {
    let reply = try await request(change.mutation as? Change ?? Change(change.arguments), key)
    return (reply, { $0.confirm(change.id, Change.self, with: reply, under: $1) })
  }
}
