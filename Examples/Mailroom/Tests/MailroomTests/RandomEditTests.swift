import ReMVVM
import ReMVVMTesting
import Testing

@testable import MailroomApp

@MainActor @Suite(.remvvm) struct RandomEditTests {
  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func editsRefusalsAndUndoAgreeWithALog(seed: UInt64) async throws {
    var random = SeededGenerator(state: seed)
    let mail = try await Fixture(count: 3)  // So few that most edits overlap.
    var log = EditLog(start: mail.mailbox.messages.map(\.status))

    var verdicts = (0..<80).map { _ in Int.random(in: 0..<3, using: &random) > 0 }[...]
    for isAccepted in verdicts { mail.server.script(.edit, isAccepted ? .accept : .refuse("No.")) }

    func passOneSecond() async {
      if log.hasPendingEntries { log.answerOldest(isAccepted: verdicts.removeFirst()) }
      await mail.wait(1)
    }

    for step in 0..<80 {
      let ids = Set((0..<2).map { _ in Int.random(in: 0..<3, using: &random) })
      switch Int.random(in: 0..<12, using: &random) {
      case 0:
        let isRead = Bool.random(using: &random)
        mail.app.store.dispatch(action: EditAction.make(.mark(ids, asRead: isRead)))
        log.set(\.isRead, to: isRead, in: ids)
      case 1, 2:
        let folder = try #require(mail.mailbox.folders.randomElement(using: &random))
        mail.app.store.dispatch(action: EditAction.make(.move(ids, to: folder)))
        log.set(\.folderID, to: folder.id, in: ids)
      case 3:
        mail.app.store.dispatch(action: EditAction.make(.delete(ids)))
        log.set(\.isDeleted, to: true, in: ids)
      case 4, 5:
        mail.status.undo()
        log.undo()
      case 6:
        mail.status.redo()
        log.redo()
      case 7:
        mail.server.script(.fetch, .accept, taking: .seconds(Int.random(in: 1...5, using: &random)))
        await mail.startRefresh()
      default:
        await passOneSecond()
      }
      try #require(mail.mailbox.messages.map(\.status) == log.statuses, "step \(step)")
      try #require(mail.status.canUndo == log.canUndo && mail.status.canRedo == log.canRedo, "step \(step)")
      #expect(mail.folders.unreadCount(in: "inbox") == log.unreadInInbox, "step \(step)")
    }

    while log.hasPendingEntries { await passOneSecond() }
    #expect(mail.server[.personal].messages.map(\.status) == log.statuses)
    #expect(mail.mailbox == mail.server[.personal])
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
