import Foundation
import ReMVVMSupport

extension Outbox {
  func addReducers(to store: Store<State>) {
    let slice = AnyReducer<Synced<Value>>(with: [
      AnyReducer(origin: "Outbox") { (synced, action: RetryChange, _) in synced.retry(action.id) },
      AnyReducer(origin: "Outbox") { (synced, action: DiscardChange, _) in synced.discard(action.id) },
      AnyReducer(origin: "Outbox") { [keyPath] (synced, action: OutboxAction<Value>, _) in
        if action.keyPath == keyPath { action.edit(&synced) }
      },
    ])
    store.register(reducer: slice.at(keyPath))
    // First, so that the app's own reducers of a load see the changes.
    let restore = AnyReducer<Synced<Value>>(with: [
      AnyReducer { [types] (synced, _: SavedStateLoaded) in synced.restore(with: types) },
      AnyReducer { [types] (synced, _: ShortSlicesLoaded) in synced.restore(with: types) },
    ])
    store.reducers.insert(restore.at(keyPath), at: 0)
    checkLogIsSaved(in: store)
  }

  func reducer<Change: Mutation<Value>>(for type: Change.Type, as name: String, at site: CallSite) -> AnyReducer<State>
  {
    let isInsertion = type is any Insertion.Type
    return AnyReducer(origin: "Outbox") { [keyPath, types, clock = lifetime.clock] (state, mutation: Change, _) in
      if isInsertion { (mutation as? any Insertion)?.checkID(at: site) }
      // The outbox's own claim may be queued behind this.
      if let user = types.user { state[keyPath: keyPath].claim(for: user) }
      do {
        try state[keyPath: keyPath].add(mutation, isInsertion: isInsertion) { number, arguments in
          var change = PendingChange(id: types.idPrefix + String(number), name: name, arguments: arguments)
          if mutation.sendDelay > .zero { change.heldUntil = clock.now + mutation.sendDelay.clamped }
          return change
        }
      } catch {
        Misuse.report(
          "\(type) does not come back from JSON, so it was neither shown nor sent: \(error.decodingProblem).",
          remedy: "Correct its `Codable` conformance.", at: site)
      }
    }
  }

  private func checkLogIsSaved(in store: Store<State>) {
    let state = withoutTracking { store.state }
    var changed = state
    changed[keyPath: keyPath].entries.append(PendingChange(id: "", name: "", arguments: Arguments()))
    guard store.saver?.mayDiffer(state, changed) == false else { return }
    Misuse.report(
      "The store is saved, but the pending changes to its \(Value.self) are not, so a relaunch would lose them.",
      remedy: "Add the `log` of that `Synced` to the slices.", at: site)
  }
}

extension Insertion {
  @MainActor fileprivate func checkID(at site: CallSite) {
    guard let rowID, let copy = try? Self(Arguments(self)) else { return }
    if copy.id != id {
      Misuse.report("The id of \(Self.self) does not come back from JSON.", remedy: "Declare it with `var`.", at: site)
    } else if !rowID.isDistinctive {
      Misuse.report(
        "The temporary id \(rowID.text) of \(Self.self) is so short that other values may be taken for it.",
        remedy: "Use a UUID, or a large negative random number.", at: site)
    }
  }
}
