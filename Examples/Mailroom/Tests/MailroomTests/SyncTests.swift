import Foundation
import MailroomApp
import ReMVVM
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct SyncTests {
  let mail: Fixture

  init() async throws { mail = try await Fixture() }

  @Test func aFreshListKeepsPendingEdits() async throws {
    let list = try mail.open()
    mail.server.script(.edit, .refuse("No."))
    try await mail.delete([0])
    mail.server[.personal].messages.remove(id: 7)
    await mail.startRefresh()
    await mail.wait(1)
    #expect(list.ids == [1, 2, 5, 6])
    await mail.wait(4)
    #expect(list.ids == [0, 1, 2, 5, 6])
  }

  @Test func aSlowListKeepsAnEditThatWasMadeMeanwhile() async throws {
    let list = try mail.open()
    mail.server.script(.fetch, .accept, taking: .seconds(10))
    await mail.startRefresh()
    await mail.wait(6)
    try await mail.delete([0])
    await mail.wait(4)
    #expect(list.ids == [1, 2, 5, 6, 7])
  }

  @Test func aNewFolderIsUsedAtOnceAndKeepsItsScreenUnderTheServersID() async throws {
    await mail.setOnline(false)
    mail.folders.addFolder()
    await mail.host.settle()
    mail.host.answerPrompt(with: ["Trips"])
    await mail.host.settle()
    let temporaryID = try #require(mail.folders.folders.last).id
    _ = try mail.open()
    try await mail.move([0], to: temporaryID)
    let list = try mail.open(temporaryID)
    #expect(list.ids == [0] && mail.folders.isPending(temporaryID))

    await mail.setOnline(true)
    await mail.wait(3)
    #expect(
      mail.server[.personal].messages[id: 0]?.status.folderID == "folder-4" && mail.server[.personal] == mail.mailbox)
    #expect(try mail.host.viewModel(MessageListModel.self) === list && list.ids == [0] && list.title == "Trips")
    #expect(mail.folders.openFolderID == "folder-4" && !mail.folders.isPending("folder-4"))
  }

  @Test func aRefusedFolderGivesBackTheMailThatWasMovedThere() async throws {
    let folder = AddFolder(name: "Trips")
    mail.server.script(.edit, .refuse("Too many folders."))
    mail.app.store.dispatch(action: folder)
    let list = try mail.open()
    try await mail.move([0], to: folder.id)
    await mail.wait(2)
    #expect(list.ids.first == 0 && mail.status.toast?.text == "Too many folders." && !mail.status.canUndo)
    #expect(mail.server.requests.count { $0 == .edit } == 1 && mail.app.store.state.mailbox.changes.isEmpty)
  }

  @Test func undoingADeletionWhileItsToastShowsCostsNoRequest() async throws {
    let list = try mail.open()
    try await mail.delete([0])
    await mail.wait(3)
    mail.status.undo()
    await mail.wait(60)
    #expect(list.ids.first == 0 && mail.server.requests == [.fetch])
  }

  @Test(arguments: [SimulatedServer.Outcome.accept, .loseRequest])
  func pullToRefreshEndsWithItsRequest(outcome: SimulatedServer.Outcome) async {
    mail.server.script(.fetch, outcome)
    mail.app.store.lifetime.run(key: "pull") { [mail] in await mail.folders.refresh() }
    await mail.wait(0.5)
    #expect(mail.app.store.lifetime.isRunning(key: "pull"))
    await mail.wait(0.5)
    #expect(!mail.app.store.lifetime.isRunning(key: "pull"))
    #expect(
      mail.status.toast?.text == (outcome == .accept ? nil : "Could not check for mail. The server cannot be reached."))
  }

  @Test func offlineEditsWaitForTheConnection() async throws {
    await mail.setOnline(false)
    _ = try mail.open()
    try mail.mark([0], asRead: true)
    await mail.wait(60)
    #expect(mail.status.isOffline && mail.server[.personal] != mail.mailbox)

    await mail.setOnline(true)
    await mail.wait(1)
    #expect(mail.server[.personal] == mail.mailbox && mail.folders.unreadCount(in: "inbox") == 0)
  }

  @Test func reconnectingChecksForMail() async {
    await mail.setOnline(false)
    mail.server[.personal].messages.remove(id: 0)
    await mail.setOnline(true)
    await mail.wait(1)
    #expect(mail.mailbox.messages.count == 9)
  }

  @Test func theOutboxIsSentInOrderWhenBackOnline() async throws {
    await mail.setOnline(false)
    for subject in ["One", "Two"] { try await mail.send(subject) }
    #expect(mail.host.modals.isEmpty && mail.status.toast?.text == "Message waiting in the outbox")
    #expect(mail.folders.outbox.map(\.subject) == ["One", "Two"])

    mail.server.script(.send, .accept, taking: .seconds(5))
    await mail.setOnline(true)
    try await mail.send("Three")
    await mail.wait(60)
    #expect(mail.server.deliveries.map(\.subject) == ["One", "Two", "Three"] && mail.folders.outbox.isEmpty)
    await mail.host.expectNoLeaks()
  }

  @Test(arguments: [SimulatedServer.Outcome.loseRequest, .loseReply])
  func aMessageIsSentOnceWhateverIsLost(outcome: SimulatedServer.Outcome) async throws {
    mail.server.script(.send, outcome, outcome)
    try await mail.send("Once")
    await mail.wait(1)
    #expect(mail.host.modals.isEmpty && mail.folders.outbox.count == 1)
    await mail.wait(60)
    #expect(mail.server.deliveries.count == 1)
    #expect(try mail.open("sent").rows.map(\.subject) == ["Once"])
  }

  @Test func aFlickeringConnectionDoesNotRepeatARequestInFlight() async throws {
    try await mail.send("Once")
    for isOnline in [false, true, false, true] { await mail.setOnline(isOnline) }
    await mail.wait(60)
    #expect(mail.server.requests.count { $0 == .send } == 1 && mail.folders.outbox.isEmpty)
  }

  @Test func aQueuedMessageThatIsRefusedGoesBackToTheDrafts() async throws {
    await mail.setOnline(false)
    for subject in ["One", "Two"] { try await mail.send(subject) }
    mail.server.script(.send, .refuse("Too large."))
    await mail.setOnline(true)
    await mail.wait(2)
    #expect(mail.folders.drafts.map(\.refusal) == ["Too large."])
    #expect(mail.server.deliveries.map(\.subject) == ["Two"])
  }

  @Test func anExpiredSessionIsRenewedOnceAndNothingIsLost() async throws {
    await mail.wait(mail.server.sessionLifetime)
    await mail.startRefresh()
    _ = try mail.open()
    try mail.mark([0], asRead: true)
    try await mail.send("Hello")
    await mail.wait(5)
    #expect(mail.server.requests.count { $0 == .signIn } == 1)
    #expect(mail.server.deliveries.count == 1 && mail.server[.personal] == mail.mailbox)
  }

  @Test func aFailedSignInIsTriedAgain() async throws {
    await mail.wait(mail.server.sessionLifetime)
    mail.server.script(.signIn, .loseRequest)
    try await mail.send("Hello")
    await mail.wait(60)
    #expect(mail.server.deliveries.count == 1)
  }
}
