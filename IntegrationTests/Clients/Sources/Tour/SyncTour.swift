import Foundation
import ReMVVMSync

private struct Todo: Identifiable, Equatable, Codable {
  let id: String
  var isDone = false
}

private struct Board {
  var todos = Synced(Entities<Todo>())
}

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
}
