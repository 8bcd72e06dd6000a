/// Those who await an outbox. Each gets exactly one answer.
@MainActor struct Callers {
  typealias Answer = Promise<Result<Any, any Error>>

  @MainActor final class Performing {
    let change: any StoreAction
    let answer: Answer = Promise()
    /// `nil` until the store has reduced the change.
    var id: PendingChange.ID?
    var refusal: (PendingChange, any Error)?

    init(_ change: any StoreAction) {
      self.change = change
    }
  }

  var performing: [Performing] = []
  /// They wait for a fetch that has yet to begin.
  var refreshing: [Answer] = []

  /// Call at the end of each action, with the change that it has added.
  func match(_ action: any StoreAction, to id: PendingChange.ID?) {
    guard let caller = performing.first(where: { $0.id == nil && StoredValues.areSame($0.change, action) }) else {
      return
    }
    caller.id = id ?? ""
    if id == nil { caller.answer.fulfil(.failure(OutboxError.noAnswer)) }
  }

  func caller(of id: PendingChange.ID) -> Performing? { performing.first { $0.id == id } }

  func failPerforming(where isGone: (PendingChange.ID) -> Bool) {
    for caller in performing where caller.id.map(isGone) == true {
      caller.answer.fulfil(.failure(OutboxError.noAnswer))
    }
  }

  mutating func failRefreshing(with error: any Error) {
    for caller in exchange(&refreshing, with: []) { caller.fulfil(.failure(error)) }
  }

  mutating func failAll() {
    for caller in performing { caller.answer.fulfil(.failure(OutboxError.noAnswer)) }
    failRefreshing(with: OutboxError.noAnswer)
  }
}
