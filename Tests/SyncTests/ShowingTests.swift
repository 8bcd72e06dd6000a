import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct ShowingTests {
  let app = App()

  @Test func aChangeShowsBeforeDispatchReturnsAndNotInTheConfirmedData() {
    app.make(Rename(id: "a", title: "New"), Like(id: "a"), Like(id: "a"))
    #expect(app.board.todos[id: "a"] == Todo(id: "a", title: "New", likes: 2))
    #expect(app.board.confirmed == app.server.board && app.statuses == [.queued, .queued, .queued])
  }

  @Test func theServersWritesGoInUnderThePendingChanges() {
    app.make(Like(id: "a"), Delete(id: "b"))
    app.edit { $0.board.confirmed.todos[id: "a"]?.likes = 10 }
    app.edit { $0.board.confirmed.todos[id: "b"]?.title = "Hidden" }
    #expect(app.board.todos == [Todo(id: "a", title: "A", likes: 11)])
    app.edit { $0.board.confirmed.todos.removeAll() }
    #expect(app.board.todos.isEmpty && app.board.changes.count == 2)
  }

  @Test func aConfirmationNeitherFlickersNorAppliesTwice() async {
    let likes = app.store.select(\.board.todos).select(id: "a").map { $0?.likes }.record(in: app.store.lifetime)
    app.make(Like(id: "a"), Like(id: "a"))
    await app.wait(2)
    #expect(likes.values == [0, 1, 2] && app.board.confirmed == app.server.board && app.board.changes.isEmpty)
  }

  @Test func theServersResultWinsUnderTheChangesThatFollow() async {
    app.make(Rename(id: "a", title: " New "), Like(id: "a"))
    await app.wait(1)
    #expect(app.board.todos[id: "a"] == Todo(id: "a", title: "New", likes: 1))
  }

  @Test func aChangeThatChangesNothingSucceeds() async {
    app.make(Like(id: "gone"))
    await app.wait(1)
    #expect(app.server.arrivals == ["like gone"] && app.board.changes.isEmpty && app.refusals.values.isEmpty)
  }

  @Test func aDuplicateIDIsReportedOnceAndNotAtEachReplay() {
    let add = Add(title: "C")
    let reports = misuse {
      app.make(add, add)
      app.edit { $0.board.confirmed.todos[id: "a"]?.likes = 1 }
    }
    #expect(reports.count == 1 && app.titles == ["A", "B", "C"])
  }

  @Test func argumentsAreCapturedByValue() async {
    final class Text: Codable { var value = "First" }
    struct SetTitle: Mutation {
      let text: Text
      func apply(to board: inout Board) { board.todos[id: "a"]?.title = text.value }
    }
    let sent = Log<String>()
    app.outbox.send(SetTitle.self, as: "set") { change, _ in sent.add(change.text.value) }
    let text = Text()
    app.make(SetTitle(text: text))
    text.value = "Second"
    await app.wait(0)
    #expect(sent.values == ["First"] && app.titles == ["First", "B"])
  }

  @Test func aChangeThatCouldNotComeBackFromTheDiskIsMisuse() {
    struct Lopsided: Mutation {
      let title: String
      func encode(to encoder: any Encoder) throws { try [0].encode(to: encoder) }
      func apply(to board: inout Board) { board.todos.removeAll() }
    }
    app.outbox.send(Lopsided.self, as: "lopsided") { _, _ in }
    let reports = misuse { app.make(Lopsided(title: "")) }
    #expect(reports.map { $0.problem.hasPrefix("Lopsided does not come back from JSON") } == [true])
    #expect(app.titles == ["A", "B"] && app.board.changes.isEmpty)
  }

  @Test func aMutationThatNoOutboxHasAndANameThatIsTakenAreMisuse() {
    struct Unnamed: Mutation { func apply(to board: inout Board) {} }
    #expect(misuse { app.make(Unnamed()) }.count == 1)
    #expect(misuse { app.outbox.send(Unnamed.self, as: "like") { _, _ in } }.count == 1)
    #expect(misuse { app.outbox.send(Like.self, as: "again") { _, _ in } }.count == 1)
  }

  @Test func aRowAndAChangeSayHowFarTheyHaveGot() async {
    let seen = app.store.select(\.board).select { $0.changes.first?.status }.record(in: app.store.lifetime)
    app.server.faults = [.error(.down), .error(.refused)]
    app.make(Like(id: "a"))
    #expect(app.board.status(of: "a", in: \.todos) == .pending && app.board.status(of: "b", in: \.todos) == .confirmed)
    await app.wait(1)
    #expect(app.board.changes.first?.reason == "down" && app.outbox.error as? ServerError == .down)
    await app.wait(2)
    #expect(app.board.status(of: "a", in: \.todos) == .refused(app.board.changes[0]) && app.outbox.error == nil)
    #expect(app.board.status(of: "b", in: \.todos) == .confirmed)
    app.make(RetryChange(app.board.changes[0]))
    await app.wait(1)
    #expect(seen.values == [nil, .queued, .sending, .failed, .sending, .refused, .queued, .sending, nil])
    #expect(app.board.status(of: "a", in: \.todos) == .confirmed && app.server.board.todos[id: "a"]?.likes == 1)
  }

  @Test func aListCanKeepARefusedRowInItsPlace() async {
    let add = Add(title: "C")
    app.server.faults = [.error(.refused)]
    app.make(add)
    await app.wait(1)
    #expect(app.titles == ["A", "B"] && app.board.includingRefused.todos.map(\.title) == ["A", "B", "C"])
    #expect(app.board.status(of: add.id, in: \.todos) == .refused(app.board.changes[0]))
  }

  @Test func twoValuesOfOneStoreAreSentSideBySide() async {
    struct Two {
      var left = Synced(0)
      var right = Synced(0)
    }
    struct Left: Mutation { func apply(to value: inout Int) { value += 1 } }
    struct Right: Mutation { func apply(to value: inout Int) { value += 10 } }
    let store = Store(with: Two())
    Outbox(\.left, in: store) { _ in
      .temporary
    } onRefusal: { _, _ in
    }
    .send(Left.self, as: "left") { _, _ in throw Oops() }
    Outbox(\.right, in: store) { _ in
      .temporary
    } onRefusal: { _, _ in
    }.send(Right.self, as: "right") { _, _ in }
    store.dispatch(action: Left())
    store.dispatch(action: Right())
    await app.wait(0)
    #expect(store.state.left.value == 1 && store.state.left.confirmed == 0 && store.state.right.confirmed == 10)
  }
}
