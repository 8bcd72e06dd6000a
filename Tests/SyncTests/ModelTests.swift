import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// The model is each account's list of the changes that the user has made, and which of them a kill may have lost.
@MainActor @Suite(.remvvm) struct ModelTests {
  private struct Made {
    let title: String
    var mayBeLost = false
  }

  @Test(arguments: 1...24 as ClosedRange<UInt64>)
  func aFaultyNetworkKillsAndSwitchesEndInAgreement(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let device = Device(seed.isMultiple(of: 8) ? .database : .memory)
    let clock = ManualClock.ofTest()
    var made: [String: [Made]] = [:]
    var unsaved: [(account: String, index: Int)] = []
    await clock.advance(by: .seconds(1))

    for step in 0..<200 {
      let app = device.app
      let account = try #require(device.saved.account)
      let server = device[account]
      let row = app.board.todos.randomElement(using: &random)?.id ?? "none"
      switch Int.random(in: 0..<20, using: &random) {
      case 0, 1, 2:
        app.make(Add(title: "\(account) \(step)"))
        unsaved.append((account, made[account, default: []].count))
        made[account, default: []].append(Made(title: "add \(account) \(step)"))
      case 3, 4: app.make(Like(id: row))
      case 5: app.make(Rename(id: row, title: " \(account) ", holdSeconds: step % 3))
      case 6: app.make(Delete(id: row))
      case 7:
        let faults: [Server.Fault] = [
          .error(.down), .error(.expired), .error(.busy(seconds: 3)), .lostReply, .lostReply,
        ]
        server.faults.append(faults.randomElement(using: &random))
      case 8: if Bool.random(using: &random) { server.faults.append(.error(.refused)) }
      case 9: clock.device.isOnline = Int.random(in: 0..<3, using: &random) > 0
      case 10:
        guard var theirs = server.board.todos.randomElement(using: &random) else { break }
        theirs.likes += 100
        server.board.todos.upsert(theirs)
        app.edit { [theirs] in $0.board.confirmed.todos.upsert(theirs) }
      case 11:
        guard let change = app.board.changes.randomElement(using: &random), change.name != "add" else { break }
        app.make(Bool.random(using: &random) ? RetryChange(change) as any StoreAction : DiscardChange(change))
      case 12:
        for (account, index) in exchange(&unsaved, with: []) { made[account]?[index].mayBeLost = true }
        device.relaunch()
      case 13:
        try await device.saved.switchAccount(to: Device.accounts.randomElement(using: &random))
      case 14:
        await clock.advance(by: .seconds(3))
        unsaved = []
      default: await clock.advance(by: .milliseconds(Int.random(in: 0..<1_500, using: &random)))
      }
      await clock.settle()
      try checkWhatIsShown(by: device, at: step)
    }

    clock.device.isOnline = true
    await clock.advance(by: .seconds(1_000))
    // A fetch that is refused is not tried again.
    if device.app.outbox.error == nil {
      #expect(rows(of: device.app.board.value) == rows(of: device[device.saved.account ?? ""].board))
    }
    for account in Device.accounts {
      try await device.saved.switchAccount(to: account)
      await clock.advance(by: .seconds(1_000))
      let server = device[account]
      #expect(device.app.statuses.allSatisfy { $0 == .refused })
      if device.app.outbox.error == nil { #expect(rows(of: device.app.board.value) == rows(of: server.board)) }
      // Each arrives once, in order, at its own account, and no temporary id ever does.
      let arrived = server.arrivals.filter { $0.hasPrefix("add") && !$0.hasSuffix("!") }
      #expect(arrived == made[account, default: []].filter { !$0.mayBeLost || arrived.contains($0.title) }.map(\.title))
      let refusedRows = device.app.board.changes.compactMap { ($0.mutation as? Add)?.id }
      #expect(server.arrivals.allSatisfy { $0.count < 20 || refusedRows.contains(where: $0.contains) })
    }
    device.app.store.kill()
  }

  private func checkWhatIsShown(by device: Device, at step: Int) throws {
    let board = device.app.board
    var expected = board.confirmed
    _ = misuse {
      for change in board.changes where change.status != .refused {
        (change.mutation as? any Mutation<Board>)?.apply(to: &expected)
      }
    }
    try #require(board.value == expected, "step \(step)")
    let other = device.saved.account == "ada" ? "bob" : "ada"
    try #require(!board.todos.contains { $0.title.contains(other) }, "step \(step)")
  }

  private func rows(of board: Board) -> [Todo] { board.todos.sorted { $0.id < $1.id } }
}
