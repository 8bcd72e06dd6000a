import Foundation
import MailroomApp
import ReMVVMPersistence
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) final class RelaunchTests {
  let folder = FileManager.default.temporaryDirectory.appending(path: "mailroom-\(UUID())")
  var storage: Storages { Mailroom.databases(in: folder) }

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func relaunch(_ mail: Fixture) async throws -> Fixture {
    try await mail.app.saved.flush()
    mail.app.store.kill()
    return try await Fixture(server: mail.server, storage: storage)
  }

  @Test func mailEditsAndDraftsAreThereOfflineAndReachTheServerLater() async throws {
    let first = try await Fixture(storage: storage)
    await first.setOnline(false)
    _ = try first.open()
    try await first.move([1], to: "archive")
    try await first.send("Queued")
    _ = try await first.compose(subject: "Unfinished")

    let mail = try await relaunch(first)
    #expect(mail.mailbox == first.mailbox && mail.mailbox.messages[id: 1]?.status.folderID == "archive")
    #expect(mail.folders.outbox.map(\.subject) == ["Queued"] && mail.folders.drafts.map(\.subject) == ["Unfinished"])

    await mail.setOnline(true)
    await mail.wait(5)
    #expect(mail.server.deliveries.map(\.subject) == ["Queued"] && mail.server[.personal] == mail.mailbox)
  }

  @Test func anEditFromBeforeARelaunchIsStillRolledBack() async throws {
    let first = try await Fixture(storage: storage)
    await first.setOnline(false)
    _ = try first.open()
    try first.mark([0], asRead: true)

    let mail = try await relaunch(first)
    mail.server.script(.edit, .refuse("No."))
    await mail.setOnline(true)
    await mail.wait(3)
    #expect(mail.mailbox.messages[id: 0]?.status.isRead == false && mail.status.toast?.text == "No.")
  }

  @Test func mailThatWasOnItsWayIsSentOnce() async throws {
    let first = try await Fixture(storage: storage)
    try await first.send("Hello")
    await first.wait(0.75)
    let mail = try await relaunch(first)
    #expect(mail.server.deliveries.count == 1 && mail.folders.outbox.isEmpty)
    #expect(mail.host.modals.isEmpty && mail.status.toast?.text == "Message sent")
  }

  @Test func theEditsAndUnsentMailOfVersion1AreSent() async throws {
    struct Version1: StoreAction {
      struct Edit: Codable, Equatable {
        var id = UUID()
        var summary = "Marked 1 message as read"
        var changes = [Change.setRead(0, true)]
      }
      var edits = [Edit()]
      var outbox: [Draft]
    }
    var draft = Draft(id: UUID())
    draft.to = "billing@example.com"
    let old = Persistence<Version1>(in: storage("personal"), slices: ["edits": .at(\.edits), "outbox": .at(\.outbox)]) {
      Issue.record($0)
    }
    let replace = AnyReducer<Version1> { (state, new: Version1) in state = new }
    let store = Store(with: Version1(edits: [], outbox: []), reducer: replace, loading: old)
    try await old.load()
    store.dispatch(action: Version1(outbox: [draft]))
    try await old.flush()
    store.kill()

    let mail = try await Fixture(storage: storage)
    await mail.wait(3)
    #expect(mail.server.deliveries == [draft] && mail.server[.personal].messages[id: 0]?.status.isRead == true)
  }

  @Test func theColumnsTheSheetAndTheOtherWindowsComeBack() async throws {
    let first = try await Fixture(storage: storage)
    let list = try first.open("archive")
    list.open(3)
    list.openInNewWindow(8)
    list.openInNewWindow(3)
    first.app.windows.close(try #require(first.app.windows.front).id)
    _ = try await first.compose(subject: "Unfinished")

    let mail = try await relaunch(first)
    #expect(try mail.app.windows.all.value.count == 2 && mail.frontHost().viewModel(MessageModel.self).message?.id == 8)
    let form = try mail.host.viewModel(ComposeModel.self)
    #expect(form.draft.subject == "Unfinished")
    form.send()
    await mail.wait(2)
    #expect(mail.status.toast?.text == "Message sent" && mail.folders.openFolderID == "archive")
    #expect(try mail.host.viewModel(MessageListModel.self).openMessageID == 3)
  }

  @Test func aDamagedDatabaseIsSetAsideAndTheMailFetchedAgain() async throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try Data("not a database".utf8).write(to: URL(filePath: storage("personal").location))
    let mail = try await Fixture(storage: storage)
    #expect(mail.status.toast?.text.contains("mail.sqlite.unreadable-1") == true && mail.mailbox.messages.count == 10)
  }
}
