import Foundation
import ReMVVMSync

private struct Todo: Identifiable, Equatable, Codable {
  let id: String
  var isDone = false
}

private struct Board {
  var todos = Synced(Entities<Todo>())
  var cursor: Int?
}

private struct Added: StoreAction, Sendable { let number: Int }

private struct Add: Insertion {
  var id = UUID().uuidString
  func apply(to todos: inout Entities<Todo>) { todos.append(Todo(id: id)) }
  func confirm(_ todo: Todo, in todos: inout Entities<Todo>) { todos.upsert(todo) }
}

private struct Finish: Mutation {
  let id: Todo.ID
  func apply(to todos: inout Entities<Todo>) { todos[id: id]?.isDone = true }
}

@MainActor func syncTour() async {
  let saved = Persistence<Board>(
    in: MemoryStorage(), slices: ["todos": .at(\.todos.confirmed), "changes": .at(\.todos.log)],
    onError: { preconditionFailure("\($0)") })
  let store = Store(with: Board(), reducer: AnyReducer(with: []), loading: saved)
  let outbox = Outbox(\.todos, in: store, classify: { _ in .refusal }, onRefusal: { preconditionFailure("\($1)") })
  var finished: [Todo.ID] = []
  outbox.send(Add.self, as: "add") { _, _ in Todo(id: "7") }
  outbox.send(Finish.self, as: "finish") { change, _ in finished.append(change.id) }

  let add = Add()
  let row = store.select(\.todos).select(id: add.id, in: \.self)
  store.dispatch(action: add)
  do { try await outbox.perform(Finish(id: add.id)) } catch { preconditionFailure("\(error)") }
  precondition(finished == ["7"] && row.value == Todo(id: "7", isDone: true))
  precondition(store.state.todos.status(of: add.id, in: \.self) == .confirmed)

  let cache = RowCache(\.self, in: outbox)
  let rows = Query(cache: cache) { Todo(id: $0) }
  let pager = Pager(
    query: false, cache: cache, where: { $0.isDone == $1 }, sortedBy: { $0.id < $1.id }, in: store.lifetime,
    fetch: { (_, _: Int?) in Page([Todo(id: "8")], next: nil) })
  await pager.refresh()?.wait()
  let nine = try? await rows.value(for: "9")
  precondition(nine?.id == "9" && pager.rows.value.map(\.id) == ["8", "9"])

  store.register(reducer: AnyReducer { (state: inout Board, event: Added) in state.cursor = event.number })
  let lifetime = Lifetime()
  await withCheckedContinuation { arrived in
    store.select(\.cursor).skip(1).subscribe(in: lifetime) { _ in arrived.resume() }
    EventStream(in: store, cursor: \.cursor) { cursor in AsyncStream { if cursor == nil { $0.yield(Added(number: 1)) } }
    }
  }
  lifetime.end()
  precondition(store.state.cursor == 1)
}
