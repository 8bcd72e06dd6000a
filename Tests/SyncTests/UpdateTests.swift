import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// Changes are made offline, and the next version of the app finds them.
@MainActor @Suite(.remvvm) struct UpdateTests {
  private struct Note: Codable, Equatable {
    var text: String
    var colour: String = "yellow"
  }

  /// `Add`, with two new fields.
  private struct NewAdd: Insertion {
    var id: Todo.ID = UUID().uuidString
    let title: String
    var note: Note = Note(text: "")
    var stamp: UUID = UUID()

    func apply(to board: inout Board) { board.todos.append(Todo(id: id, title: title + note.colour)) }
    func confirm(_ id: Todo.ID, in board: inout Board) { apply(to: &board) }
  }

  private struct Annotate: Mutation {
    let note: Note

    func apply(to board: inout Board) { board.todos[id: "a"]?.title = note.text + note.colour }
  }

  let clock = ManualClock.ofTest()
  let server = Server()
  let storage = MemoryStorage()

  init() async {
    clock.device.isOnline = false
    let app = App(server: server, saved: persistence(storage))
    let add = Add(title: "C")
    app.make(add, Rename(id: add.id, title: "Renamed"), Like(id: "b"))
    await app.wait(1)
    app.store.kill()
    clock.device.isOnline = true
  }

  private func launch(
    log: SavedSlice<BoardState> = .at(\.board.log), todos: SavedSlice<BoardState> = .at(\.board.confirmed.todos),
    knowsAdd: Bool = true, sent: Log<NewAdd> = Log()
  ) -> (store: Store<BoardState>, outbox: Outbox<BoardState, Board>) {
    let saved = Persistence(in: storage, slices: ["todos": todos, "log": log]) { Issue.record("\($0)") }
    let store = Store(with: BoardState(board: Synced(server.board)), loading: saved)
    let outbox = Outbox(\.board, in: store) { _ in
      .temporary
    } onRefusal: {
      Issue.record("\($1)")
    }
    outbox.send(Rename.self, as: "rename") { try await server.rename($0, key: $1) }
    outbox.send(Like.self, as: "like") { try await server.serve("like \($0.id)", key: $1, $0.apply) }
    guard knowsAdd else { return (store, outbox) }
    outbox.send(NewAdd.self, as: "add") { change, key in
      sent.add(change)
      return try await server.add(Add(title: change.title), key: key)
    }
    return (store, outbox)
  }

  @Test func aNewFieldGetsItsDefaultAndEveryAttemptSendsTheSame() async {
    let sent = Log<NewAdd>()
    server.faults = [.lostReply]
    for seconds in [1.5, 10] {
      let app = launch(log: .at(\.board.log).withDefaults(from: NewAdd(title: "")), sent: sent)
      await clock.advance(by: .seconds(seconds))
      app.store.kill()
    }
    #expect(server.arrivals == ["add C", "add C!", "rename s1", "like b"])
    #expect(sent.values.map(\.note.colour) == ["yellow", "yellow"] && Set(sent.values.map(\.stamp)).count == 1)
  }

  @Test func aRowInsideAChangeGetsTheDefaultsOfTheRowsSlice() async throws {
    let old = Store(
      with: BoardState(), reducer: AnyReducer { (state, action: Edit) in action.edit(&state) },
      loading: persistence(storage))
    let change = try PendingChange(["note": ["text": "Old "]], as: "annotate")
    old.dispatch(action: Edit { $0.board.log = [change] })
    await clock.advance(by: .seconds(1))
    old.kill()

    let app = launch(todos: .at(\.board.confirmed.todos).withDefaults(from: Note(text: "")))
    app.outbox.send(Annotate.self, as: "annotate") { try await server.serve("annotate", key: $1, $0.apply) }
    await clock.advance(by: .seconds(5))
    #expect(server.board.todos[id: "a"]?.title == "Old yellow")
  }

  @Test(arguments: [true, false]) func theChangesToAnUnreadableRowWaitWithItForAVersionThatCanReadIt(knowsAdd: Bool)
    async
  {
    let reports = await misuse {
      let app = launch(knowsAdd: knowsAdd)
      await clock.advance(by: .seconds(10))
      #expect(app.store.state.board.changes.map(\.status) == [.unreadable, .unreadable])
      app.store.kill()
    }
    #expect(reports.count == 2 && server.arrivals == ["like b"])

    let app = App(server: server, saved: persistence(storage))
    await app.wait(10)
    #expect(server.arrivals == ["like b", "add C", "rename s1"] && app.titles == ["A", "B", "Renamed"])
  }

  @Test(arguments: [false, true]) func aChangeThatWasUnreadableNeverUndoesANewerOne(isOvertaken: Bool) async throws {
    let first = App(server: server, saved: persistence(storage))
    await first.wait(10)
    clock.device.isOnline = false
    first.make(Delete(id: "a"))
    await first.wait(1)
    first.store.kill()
    clock.device.isOnline = true
    _ = await misuse {
      let faulty = launch()
      if isOvertaken { faulty.store.dispatch(action: Rename(id: "a", title: "Kept")) }
      await clock.advance(by: .seconds(10))
      faulty.store.kill()
    }

    let fixed = App(server: server, saved: persistence(storage))
    await fixed.wait(10)
    #expect(server.board.todos[id: "a"]?.title == (isOvertaken ? "Kept" : nil))
    #expect(fixed.refusals.values.map(\.reason) == (isOvertaken ? ["\(OutboxError.overtaken)"] : []))
    for change in fixed.board.changes { fixed.make(RetryChange(change)) }
    await fixed.wait(10)
    #expect(!server.board.todos.contains(id: "a") && fixed.statuses.isEmpty)
  }

  @Test func discardingAnUnreadableRowDiscardsTheChangesToIt() async {
    _ = await misuse {
      let app = launch()
      await clock.advance(by: .seconds(10))
      app.store.dispatch(action: DiscardChange(app.store.state.board.changes[0]))
      #expect(app.store.state.board.changes.isEmpty)
    }
  }
}
