import MailroomApp
import ReMVVM
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct LargeMailboxTests {
  @Test func aTableOfALargeInboxIsToldOnlyOfTheRowsThatAnActionTouches() async throws {
    let mail = try await Fixture(count: 100_000)
    let list = try mail.open()
    let table = SignalRecorder(list.days.sectionChanges())
    defer { table.stop() }
    await mail.wait(0)
    let built = table.values.count
    #expect(list.count == 60_000 && !list.isLoading)

    try mail.mark([50_001, 50_002], asRead: false)
    try await mail.move([70_001], to: "archive")
    mail.status.undo()
    await mail.wait(10)
    mail.server.script(.edit, .refuse("No."))
    try mail.mark([90_001], asRead: false)
    await mail.wait(10)
    await mail.startRefresh()
    await mail.wait(10)

    let counts = table.values[built...].map {
      [$0.changes.updates.count, $0.changes.removals.count, $0.changes.inserts.count]
    }
    #expect(counts == [[2, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [1, 0, 0]])
    #expect(mail.folders.unreadCount(in: "inbox") == 15_002)
  }
}
