import ReMVVM
import ReMVVMTesting
import Testing

@testable import MailroomApp

@MainActor @Suite(.remvvm) struct RandomEditTests {
  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func undoAndRedoAgreeWithSnapshotsWhateverTheNetworkLoses(seed: UInt64) async throws {
    var random = SeededGenerator(state: seed)
    let mail = try await Fixture(count: 3)  // So few that most edits overlap.
    var expected = mail.mailbox
    var past: [Mailbox] = []
    var future: [Mailbox] = []
    for _ in 0..<80 {
      let outcomes: [SimulatedServer.Outcome] = [.accept, .accept, .loseRequest, .loseReply]
      mail.server.script(.edit, try #require(outcomes.randomElement(using: &random)))
    }

    func make(_ edit: Edit) {
      mail.app.store.dispatch(action: edit)
      past.append(expected)
      future = []
      edit.apply(to: &expected)
    }

    func restore(from source: inout [Mailbox], keepingIn other: inout [Mailbox]) {
      guard let snapshot = source.popLast() else { return }
      other.append(expected)
      expected = snapshot
    }

    for step in 0..<80 {
      let ids = Set((0..<2).map { _ in Int.random(in: 0..<3, using: &random) })
      switch Int.random(in: 0..<12, using: &random) {
      case 0: make(.mark(ids, asRead: Bool.random(using: &random)))
      case 1, 2: make(.move(ids, to: try #require(mail.mailbox.folders.randomElement(using: &random))))
      case 3: make(.delete(ids))
      case 4, 5:
        mail.status.undo()
        restore(from: &past, keepingIn: &future)
      case 6:
        mail.status.redo()
        restore(from: &future, keepingIn: &past)
      case 7:
        mail.server.script(.fetch, .accept, taking: .seconds(Int.random(in: 1...5, using: &random)))
        await mail.startRefresh()
      default:
        await mail.wait(1)
      }
      try #require(mail.mailbox == expected, "step \(step)")
      try #require(mail.status.undoCount == past.count && mail.status.redoCount == future.count, "step \(step)")
      let unread = expected.messages.count { $0.status == Message.Status(folderID: "inbox", isRead: false) }
      #expect(mail.folders.unreadCount(in: "inbox") == unread, "step \(step)")
    }

    await mail.wait(3_000)
    #expect(mail.server[.personal] == expected && mail.mailbox == expected)
  }
}

/// SplitMix64.
private struct SeededGenerator: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }
}
