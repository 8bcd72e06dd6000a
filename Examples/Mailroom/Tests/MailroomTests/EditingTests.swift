import Foundation
import MailroomApp
import ReMVVM
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct EditingTests {
  let mail: Fixture
  let list: MessageListModel

  init() async throws {
    mail = try await Fixture()
    list = try mail.open()
  }

  @Test func aMarkShowsAtOnceAndThenReachesTheServer() async throws {
    try mail.mark([1, 2], asRead: false)
    #expect(mail.folders.unreadCount(in: "inbox") == 3 && list.selection.isEmpty)
    #expect(mail.server[.personal] != mail.mailbox)
    await mail.wait(1)
    #expect(mail.server[.personal] == mail.mailbox)
  }

  @Test func messagesMoveToTheChosenFolder() async throws {
    try await mail.move([0, 5], to: "archive")
    #expect(list.ids == [1, 2, 6, 7])
    #expect(try mail.open("archive").ids == [0, 3, 5, 8])
  }

  @Test func tappingOutsideThePickerKeepsTheSelection() async throws {
    list.selection = [0]
    list.moveSelection()
    await mail.host.settle()
    #expect(try mail.host.viewModel(FolderPickerModel.self).folders.map(\.name) == ["Archive", "Receipts", "Sent"])
    mail.host.tapOutside()
    await mail.host.expectNoLeaks()
    #expect(list.selection == [0] && !mail.status.canUndo)
  }

  @Test func deletingAsksFirst() async throws {
    list.selection = [0, 1]
    list.deleteSelection()
    await mail.host.settle()
    #expect(mail.host.alert?.title == "Delete 2 messages?" && mail.host.alert?.anchor == "delete")
    mail.host.tapAlertButton("Cancel")
    await mail.host.settle()
    #expect(list.ids == [0, 1, 2, 5, 6, 7])

    try await mail.delete([0, 1])
    #expect(list.ids == [2, 5, 6, 7] && mail.folders.unreadCount(in: "inbox") == 0)
  }

  @Test func anEmptySelectionDoesNothing() async {
    list.markSelection(asRead: true)
    list.moveSelection()
    list.deleteSelection()
    await mail.host.settle()
    #expect(mail.host.modals.isEmpty && mail.host.alert == nil && !mail.status.canUndo)
  }

  @Test func rowsThatLeaveTheListLeaveTheSelection() async {
    list.selection = [0, 1, 7]
    list.filter.searchText = "Billing"
    await mail.host.settle()
    #expect(list.selection == [0, 7])

    mail.server[.personal].messages.remove(id: 7)
    await mail.startRefresh()
    await mail.wait(1)
    #expect(list.selection == [0])
  }

  @Test func aFolderTakesAnyNameThatIsFree() async throws {
    mail.folders.rename("archive")
    await mail.host.settle()
    #expect(mail.host.alert?.fields.map(\.text) == ["Archive"])
    for (name, problem) in [("Inbox ", "Another folder has that name."), (" ", "A folder needs a name.")] {
      mail.host.answerPrompt(with: [name])
      await mail.host.settle()
      #expect(mail.host.alert?.message == problem)
    }
    mail.host.answerPrompt(with: [" Old mail "])
    await mail.wait(1)
    #expect(mail.server[.personal].folders[id: "archive"]?.name == "Old mail")

    mail.status.undo()
    #expect(try mail.open("archive").title == "Archive")
  }

  @Test func anAcceptedEditCanBeUndoneAndRedone() async throws {
    try await mail.delete([0, 1])
    await mail.wait(1)
    mail.status.undo()
    #expect(list.ids == [0, 1, 2, 5, 6, 7] && !mail.status.canUndo)
    mail.status.redo()
    #expect(list.ids == [2, 5, 6, 7] && !mail.status.canRedo)
    await mail.wait(2)
    #expect(mail.server[.personal] == mail.mailbox)
  }

  @Test func eachToastOffersUndoForFourSeconds() async throws {
    try mail.mark([0], asRead: true)
    await mail.wait(3)
    try mail.mark([1], asRead: true)
    await mail.wait(3)
    #expect(mail.status.toast?.text == "Marked 1 message as read" && mail.status.toast?.offersUndo == true)
    await mail.wait(1)
    #expect(mail.status.toast == nil && mail.status.canUndo)
  }

  @Test func aRefusedEditRollsBackAndSaysWhy() async throws {
    mail.server.script(.edit, .refuse("Archive is full."))
    try await mail.move([0], to: "archive")
    #expect(list.ids.first == 1)
    await mail.wait(1)
    #expect(list.ids.first == 0 && !mail.status.canUndo)
    #expect(mail.status.toast?.text == "Archive is full." && mail.status.toast?.offersUndo == false)
  }

  @Test func aRefusalKeepsALaterEditWhoseUndoThenSkipsIt() async throws {
    mail.server.script(.edit, .refuse("Archive is full."), .accept)
    try await mail.move([0], to: "archive")
    _ = try mail.open("archive")
    try await mail.move([0], to: "receipts")
    await mail.wait(1)
    #expect(mail.mailbox.messages[id: 0]?.status.folderID == "receipts")

    mail.status.undo()
    #expect(mail.mailbox.messages[id: 0]?.status.folderID == "inbox")
  }
}
