import ReMVVMSync

// Nothing is sent until the run loop turns, so the changes of a synchronous loop stay pending.
extension Workload {
  static let outbox: [Workload] = [
    withPendingChanges(
      "outbox-edit", .timeRatio(2, of: "live"), .instructionRatio(2, of: "live"), countedOperations: 1_024
    ) { Change(edit: $0) },
    withPendingChanges("outbox-rebase", .timeRatio(300, of: "live"), countedOperations: 16) { $0 },
    drain("outbox-drain", count: 10_000, .timeRatio(15, of: "outbox-drain-1k")),
    drain("outbox-drain-1k", count: 1_000),
  ]

  private static func withPendingChanges(
    _ name: String, _ budgets: Budget..., countedOperations: Int, action: @escaping (RowEdit) -> any StoreAction
  ) -> Workload {
    Workload(name: name, budgets: budgets, countedOperations: countedOperations, checksum: App.count) {
      let app = App()
      for _ in 0..<1_000 { app.store.dispatch(action: Change(edit: app.edits.next())) }
      return app.tally.loop(keeping: app) { _ in app.store.dispatch(action: action(app.edits.next())) }
    }
  }

  private static func drain(_ name: String, count: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, countedOperations: 0, checksum: count) {
      let app = App()
      return summing { _ in
        app.sentCount = 0
        for _ in 1..<count { app.store.dispatch(action: Change(edit: app.edits.next())) }
        waitFor { try await app.outbox.perform(Change(edit: app.edits.next())) }
        return app.store.state.messages.changes.isEmpty ? app.sentCount : 0
      }
    }
  }
}

@MainActor private final class App {
  struct State {
    var messages = Synced(Entities(Message.list(App.count)))
  }

  nonisolated static let count = 100_000

  let store = Store(with: State(), reducer: ServerReducer.any)
  let outbox: Outbox<State, Entities<Message>>
  let tally = Tally()
  var edits = RowEdits(count: count)
  var sentCount = 0

  init() {
    outbox = Outbox(\.messages, in: store, classify: { _ in .refusal }, onRefusal: { _, _ in })
    outbox.send(Change.self, as: "change") { [weak self] _, _ in self?.sentCount += 1 }
    Workload.follow(store.select(\.messages.value), in: store.lifetime, tally)
  }
}

private struct Change: Mutation {
  let id: Int
  let step: Int

  init(edit: RowEdit) {
    id = edit.id
    step = edit.step
  }

  func apply(to messages: inout Entities<Message>) { messages[id: id]?.apply(RowEdit(id: id, step: step)) }
}

private enum ServerReducer: InPlaceReducer {
  static func reduce(into state: inout App.State, with edit: RowEdit) {
    state.messages.confirmed[id: edit.id]?.apply(edit)
  }
}
