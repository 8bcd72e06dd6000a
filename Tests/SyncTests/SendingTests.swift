import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct SendingTests {
  let app = App()
  let lifetime = Lifetime()

  private var attemptSeconds: [Double] { app.server.attemptTimes.map { $0 / .seconds(1) } }

  @Test func aChangeThatWaitsToRetryIsNotOvertakenAndAppliesOnce() async {
    app.server.faults = [.error(.down), .lostReply]
    app.make(Like(id: "a"), Like(id: "b"))
    await app.wait(60)
    #expect(app.server.arrivals == ["like a", "like a!", "like b"] && Set(app.server.keys).count == 2)
    #expect(app.board.value == app.server.board && app.board.todos.map(\.likes) == [1, 1])
  }

  @Test func pausesDoubleUpToAMinuteWithoutLimitAndStartAfreshAfterASuccess() async {
    app.server.faults = Array(repeating: .error(.down), count: 30) + [nil, .error(.down)]
    app.make(Like(id: "a"), Like(id: "b"))
    await app.wait(3_600)
    let pauses = zip(attemptSeconds.dropFirst(), attemptSeconds).map { $0 - $1 - 1 }
    #expect(pauses == [1, 2, 4, 8, 16, 32] + Array(repeating: 60, count: 24) + [0, 1])
  }

  @Test func timeOfflineUsesNoAttemptsAndReconnectingWakesTheQueue() async {
    app.server.faults = Array(repeating: .error(.down), count: 6)
    app.make(Like(id: "a"))
    await app.wait(40)
    app.clock.device.isOnline = false
    await app.wait(10)
    app.clock.device.isOnline = true
    await app.wait(1)
    app.clock.device.isOnline = false
    app.make(Like(id: "b"))
    await app.wait(1_000)
    #expect(attemptSeconds.suffix(2) == [36, 50] && app.statuses == [.queued])
  }

  @Test func nothingCutsTheServersWaitShort() async {
    app.server.faults = [.error(.busy(seconds: 300))]
    app.make(Like(id: "a"))
    await app.wait(2)
    app.make(RetryChange(app.board.changes[0]))
    app.clock.device.isOnline = false
    app.clock.device.isOnline = true
    await app.wait(400)
    #expect(attemptSeconds == [0, 301])
  }

  @Test(arguments: [0, -5]) func aWaitOfNothingIsNoTightLoop(seconds: Int) async {
    app.server.faults = Array(repeating: .error(.busy(seconds: seconds)), count: 3)
    app.make(Like(id: "a"))
    await app.wait(60)
    #expect(attemptSeconds == [0, 2, 5, 10])
  }

  @Test func retryingAFailedChangeSkipsItsPause() async {
    app.server.faults = Array(repeating: .error(.down), count: 4)
    app.make(Like(id: "a"))
    await app.wait(12)
    app.make(RetryChange(app.board.changes[0]))
    await app.wait(1)
    #expect(attemptSeconds.last == 12 && app.board.changes.isEmpty)
  }

  @Test func anExpiredTokenIsRenewedAndOnlyTheFirstRetryComesAtOnce() async {
    app.server.faults = Array(repeating: .error(.expired), count: 3)
    app.make(Like(id: "a"))
    await app.wait(60)
    #expect(attemptSeconds == [0, 1, 4, 9] && app.server.renewals == 3 && app.server.arrivals == ["like a"])
  }

  @Test func aRefusalTakesBackThatChangeAloneInOneUpdate() async {
    app.server.faults = [.error(.refused)]
    app.make(Rename(id: "a", title: "Bad"), Like(id: "a"), Rename(id: "b", title: "Good"))
    let seen = app.store.select(\.board.todos).record(in: lifetime)
    await app.wait(3)
    #expect(seen.values.dropFirst() == [[Todo(id: "a", title: "A", likes: 1), Todo(id: "b", title: "Good")]])
    #expect(app.refusals.values.map(\.reason) == ["refused"] && app.board.value == app.server.board)
    app.make(DiscardChange(app.refusals.values[0]))
    #expect(app.board.changes.isEmpty)
  }

  @Test func aHeldChangeThatIsDiscardedCostsNoRequest() async {
    app.make(Rename(id: "a", title: "Oops", holdSeconds: 4), Like(id: "b"))
    await app.wait(3)
    #expect(app.server.attemptTimes.isEmpty && app.board.changes[0].isUnsent)
    app.make(DiscardChange(app.board.changes[0]))
    await app.wait(1)
    #expect(app.server.arrivals == ["like b"] && app.titles == ["A", "B"])
  }

  @Test func aHoldCountsFromWhenTheChangeWasMade() async {
    app.make(Like(id: "a"), Like(id: "a"), Rename(id: "a", title: "New", holdSeconds: 3))
    await app.wait(10)
    #expect(attemptSeconds == [0, 1, 3])
  }

  @Test func aChangeThatIsDiscardedOnItsWayIsNotOvertakenAndTheTruthIsFetched() async {
    let app = App(fetches: true)
    await app.wait(1)
    app.make(Like(id: "a"))
    await app.wait(0.25)
    #expect(!app.board.changes[0].isUnsent)
    app.make(DiscardChange(app.board.changes[0]), Like(id: "b"))
    await app.wait(10)
    #expect(app.server.attemptTimes == [0, 1, 2, 3].map { .seconds($0) })
    #expect(app.server.arrivals == ["fetch", "like a", "like b", "fetch"] && app.board.value == app.server.board)
  }

  @Test func eachCallerGetsItsOwnReplyOrItsOriginalErrorOnce() async {
    app.server.faults = [.error(.down), nil, .error(.refused)]
    let first = await app.call(in: lifetime) { try await app.outbox.perform(Add(title: "C")) }
    let second = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    let third = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    await app.wait(10)
    #expect([first, second, third].map(\.values) == [["s1"], ["error: refused"], ["()"]])
    #expect(app.refusals.values.isEmpty && app.board.changes.isEmpty)
  }

  @Test(arguments: [false, true]) func aChangeOutlivesItsCallerAndTheUserIsStillTold(isRefused: Bool) async {
    app.server.faults = isRefused ? [.error(.refused)] : []
    _ = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    lifetime.end()
    await app.wait(1)
    #expect(app.server.arrivals == ["like a"] && app.refusals.values.count == (isRefused ? 1 : 0))
  }

  @Test(arguments: 0..<3) func aCallerWhoseChangeGoesAwayGetsAnError(way: Int) async {
    app.clock.device.isOnline = false
    let caller = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    switch way {
    case 0: app.make(DiscardChange(app.board.changes[0]))
    case 1: app.edit { $0 = BoardState() }
    default: app.store.lifetime.end()
    }
    await app.wait(0)
    #expect(caller.values == ["error: \(OutboxError.noAnswer)"])
  }

  @Test func middlewareCanDropAChangeButNotTheOutboxsOwnSteps() async {
    struct OnlyLikes: AnyMiddleware {
      func onNext<State>(
        for state: State, action: any StoreAction, interceptor: Interceptor<any StoreAction, State>,
        dispatcher: Dispatcher
      ) {
        if action is Like { interceptor.next() }
      }
    }
    let app = App(middleware: [OnlyLikes()])
    let dropped = await app.call(in: lifetime) { try await app.outbox.perform(Delete(id: "a")) }
    let passed = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    await app.wait(1)
    #expect(dropped.values == ["error: \(OutboxError.noAnswer)"] && passed.values == ["()"])
  }

  @Test(arguments: [0, 0.5, 1.5]) func theStoreOwnsItsOutboxAndBothAreReleased(after seconds: Double) async {
    weak var outbox: Outbox<BoardState, Board>?
    await expectReleased {
      let app = App(fetches: true)
      app.server.faults = [.error(.down)]
      app.make(Like(id: "a"))
      await app.wait(seconds)
      outbox = app.outbox
      return app.store
    }
    #expect(outbox == nil)
  }

  @Test func aSettledChangeIsReleased() async {
    final class Payload: Codable {}
    struct Upload: Mutation {
      var payload = Payload()
      func apply(to board: inout Board) {}
    }
    weak var sent: Payload?
    app.outbox.send(Upload.self, as: "upload") { change, _ in sent = change.payload }
    app.make(Upload())
    weak let queued = (app.board.changes.first?.mutation as? Upload)?.payload
    #expect(queued != nil)
    await app.wait(0)
    #expect(queued == nil && sent == nil && app.board.log.isEmpty)
  }

  @Test func aMutationThatTheOutboxWasNotToldOfIsReportedWithItsRemedy() {
    struct Forgotten: Mutation {
      func apply(to board: inout Board) { board.todos.removeAll() }
    }
    #expect(misuse { app.make(Forgotten()) }.map { $0.remedy.contains("outbox's `send`") } == [true])
  }
}
