import ReMVVMSupport

/// What an outbox's reducers need. They keep it, since a persistence may run them after the store and its outbox have gone.
@MainActor final class MutationTypes {
  var byName: [String: any Mutation.Type] = [:]
  /// A hash of who is signed in.
  var user: Arguments?
  /// Begins the id of each change, so that no two processes or launches make the same. It is short enough for an id
  /// to need no allocation.
  let idPrefix: String = String(UInt64.random(in: 0..<1 << 46), radix: 36) + "-"
  private let defaults: SavedDefaults

  init(defaults: SavedDefaults) {
    self.defaults = defaults
  }

  /// Gives a saved change its mutation, or else the reason why it has none.
  func decode(_ change: inout PendingChange) {
    guard let type = byName[change.name] else {
      change.failure = "no mutation has that name"
      return
    }
    do {
      let (mutation, lacksFields) = try defaults.decode(type, from: change.arguments.json)
      // Every attempt must send the same, even if a default is random.
      if lacksFields { change.arguments = try Arguments(mutation) }
      change.mutation = mutation
      change.rowID = (mutation as? any Insertion)?.rowID
      change.failure = nil
    } catch {
      change.failure = error.decodingProblem
    }
  }
}
