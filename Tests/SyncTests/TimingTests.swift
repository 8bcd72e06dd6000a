import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct TimingTests {
  @Test(arguments: [false, true]) func aKillRightAfterAChangeOrItsUndoLosesNeither(undoes: Bool) async {
    let storage = MemoryStorage()
    let launch = { App(saved: Persistence(in: storage, slices: App.slices) { Issue.record($0) }) }
    let first = launch()
    await first.wait(0)
    first.make(Rename(id: "a", title: "New", holdSeconds: 5))
    await first.wait(0)
    if undoes { first.make(DiscardChange(first.board.changes[0])) }
    await first.wait(0)
    first.store.kill()

    let app = launch()
    await app.wait(10)
    #expect(app.server.arrivals == (undoes ? [] : ["rename a"]))
  }

  @Test func aRenewalMayAskForARefresh() async {
    let store = Store(with: Synced(0), reducer: AnyReducer(with: []))
    let renewals = Log<Void>()
    weak var outbox: Outbox<Synced<Int>, Int>?
    let made = Outbox(\.self, in: store) { _ in
      .expiredToken {
        renewals.add(())
        try await outbox?.refresh()
      }
    } onRefusal: { _, _ in
    }
    outbox = made
    made.fetch {
      guard !renewals.values.isEmpty else { throw ServerError.expired }
      $0 = 7
    }
    await ManualClock.ofTest().settle()
    #expect(store.state.value == 7 && renewals.values.count == 1)
  }
}
