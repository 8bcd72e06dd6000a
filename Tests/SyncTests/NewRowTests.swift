import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct NewRowTests {
  let app = App()
  let add = Add(title: "C")

  @Test func theTemporaryRowGoesAsTheRealOneComesAndAScreenFollowsIt() async {
    app.make(add)
    let ids = app.store.select(\.board.todos).map(\.ids).record(in: app.store.lifetime)
    let row = app.store.select(\.board).select(id: add.id, in: \.todos).record(in: app.store.lifetime)
    await app.wait(1)
    #expect(ids.values == [["a", "b", add.id], ["a", "b", "s1"]] && row.values.map { $0?.id } == [add.id, "s1"])
    #expect(app.board.changes.isEmpty && app.board.status(of: add.id, in: \.todos) == .confirmed)
  }

  @Test func changesFollowTheIDWhetherTheyAreMadeBeforeOrAfterItComes() async {
    app.make(add, Like(id: add.id))
    await app.wait(5)
    app.make(Like(id: add.id))
    #expect(app.board.todos[id: "s1"]?.likes == 2)
    await app.wait(5)
    #expect(app.server.arrivals == ["add C", "like s1", "like s1"])
  }

  @Test func aTextThatQuotesTheIDStaysAsItIs() async {
    let title = "see [\"\(add.id)\"],\(add.id),"
    app.make(add, Rename(id: add.id, title: title))
    await app.wait(5)
    #expect(app.server.board.todos[id: "s1"]?.title == title)
  }

  @Test func aNumberIsFollowedInListsAndKeysButNotInsideAnother() async {
    struct Make: Insertion {
      let id: Int
      func apply(to value: inout Int) {}
      func confirm(_ id: Int, in value: inout Int) {}
    }
    struct Use: Mutation, Equatable {
      let ids: [Int]
      let byID: [Int: Int]
      func apply(to value: inout Int) {}
    }
    let store = Store(with: Synced(0))
    let outbox = Outbox(\.self, in: store) { _ in
      .temporary
    } onRefusal: { _, _ in
    }
    let sent = Log<Use>()
    outbox.send(Make.self, as: "make") { _, _ in 7 }
    outbox.send(Use.self, as: "use") { use, _ in sent.add(use) }
    let id = 1_234_567_890_123
    store.dispatch(action: Make(id: id))
    store.dispatch(action: Use(ids: [id, id * 10, -id, id], byID: [id: id]))
    await app.wait(0)
    #expect(sent.values == [Use(ids: [7, id * 10, -id, 7], byID: [7: 7])])
    #expect(misuse { store.dispatch(action: Make(id: -1)) }.map { $0.problem.contains("so short") } == [true])
    store.dispatch(action: Use(ids: [1], byID: [1: 1]))
    await app.wait(0)
    #expect(sent.values.last == Use(ids: [1], byID: [1: 1]))
  }

  @Test func theServersRowTakesThePlaceOfTheGuess() async {
    struct Make: Insertion {
      var id = UUID().uuidString
      func apply(to board: inout Board) { board.todos.append(Todo(id: id)) }
      func confirm(_ todo: Todo, in board: inout Board) { board.todos.upsert(todo) }
    }
    app.outbox.send(Make.self, as: "make") { _, _ in Todo(id: "s9", likes: 3) }
    let make = Make()
    app.make(make)
    await app.wait(1)
    #expect(app.board.todos.last == Todo(id: "s9", likes: 3) && app.board.currentID(for: make.id) == "s9")
  }

  @Test func aChangeThatIsMadeAfterItsRowWasRefusedIsNeverSent() async {
    app.server.faults = [.error(.refused)]
    app.make(add)
    await app.wait(5)
    app.make(Like(id: add.id))
    await app.wait(5)
    #expect(app.server.arrivals == ["add C"] && app.refusals.values.map(\.name) == ["add", "like"])
  }

  @Test func changesThatNeedARefusedRowAreRefusedWithItAndRetriedWithIt() async {
    app.server.faults = [.error(.refused)]
    app.make(add, Like(id: add.id), Like(id: "a"))
    await app.wait(5)
    #expect(app.server.arrivals == ["add C", "like a"] && app.refusals.values.map(\.name) == ["add", "like"])
    app.make(RetryChange(app.board.changes[0]))
    await app.wait(5)
    #expect(app.server.arrivals.suffix(2) == ["add C", "like s1"] && app.board.value == app.server.board)
  }

  @Test func discardingANewRowDiscardsTheChangesToIt() async {
    app.make(add, Like(id: add.id), Like(id: "a"))
    app.make(DiscardChange(app.board.changes[0]))
    await app.wait(5)
    #expect(app.server.arrivals == ["like a"] && app.board.changes.isEmpty)
  }

  @Test func aTemporaryIDThatIsUsedAgainMakesAnotherRow() async {
    app.make(add)
    await app.wait(1)
    app.make(add, Like(id: add.id))
    await app.wait(2)
    #expect(app.server.arrivals == ["add C", "add C", "like s2"] && app.board.value == app.server.board)
  }

  @Test func onlyAHundredIDsAreRememberedButAnOpenScreenKeepsItsRow() async {
    app.make(add)
    let row = app.store.select(\.board).select(id: add.id, in: \.todos).record(in: app.store.lifetime)
    for _ in 0..<120 { app.make(Add(title: "More")) }
    await app.wait(200)
    #expect(app.board.log.count == 100 && app.board.currentID(for: add.id) == add.id)
    #expect(row.values.map { $0?.id } == [add.id, "s1"])
  }

  @Test func theServersEchoOfANewRowDoesNotDoubleIt() async {
    app.make(add)
    await app.wait(0.75)
    app.edit { $0.board.confirmed.todos.upsert(Todo(id: "s1", title: "C", likes: 3)) }
    await app.wait(0.25)
    #expect(app.board.todos.dropFirst(2).map(\.likes) == [3])
  }
}
