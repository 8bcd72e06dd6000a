import Foundation
import MailroomApp
import ReMVVM
import ReMVVMPersistence
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct WindowTests {
  let mail: Fixture

  init() async throws { mail = try await Fixture() }

  private func openLink(_ text: String) async throws {
    let link = try #require(URL(string: text))
    mail.app.store.lifetime.run { [app = mail.app] in await app.open(link) }
    await mail.wait(1)
  }

  @Test func anotherFolderReplacesTheListAndEmptiesTheDetail() async throws {
    try mail.open().open(0)
    try mail.host.viewModel(MessageListModel.self).open(1)
    #expect(try mail.host.visibleRoutes.count == 3 && mail.host.viewModel(MessageListModel.self).openMessageID == 1)
    #expect(try mail.open("archive").openMessageID == nil && mail.folders.openFolderID == "archive")
    await mail.host.expectNoLeaks()
  }

  @Test func narrowingAndWideningLosesNothing() throws {
    let list = try mail.open()
    list.filter.searchText = "Billing"
    list.open(0)
    mail.host.isNarrow = true
    #expect(mail.host.visibleRoutes.count == 1)
    mail.host.back()
    mail.host.isNarrow = false
    #expect(try mail.host.viewModel(MessageListModel.self) === list && list.ids == [0, 7] && list.openMessageID == nil)
  }

  @Test func aMessagesWindowOutlivesItsListAndClosesWhenTheMessageIsDeleted() async throws {
    try mail.open().openInNewWindow(1)
    _ = try mail.open("archive")
    #expect(try mail.frontHost().viewModel(MessageModel.self).message?.id == 1)
    _ = try mail.open()
    try await mail.delete([1])
    #expect(mail.app.windows.all.value.count == 1)
  }

  @Test func aDraftsWindowAsksBeforeItClosesAndIsItsOnlyForm() async throws {
    let id = UUID()
    mail.folders.compose(id, inNewWindow: true)
    let window = try #require(mail.app.windows.front)
    let host = try mail.frontHost()
    try host.viewModel(ComposeModel.self).draft.subject = "Later"

    mail.app.windows.all.value[0].bringToFront()
    mail.folders.compose(id)
    await mail.host.settle()
    #expect(mail.host.modals.isEmpty && mail.app.windows.front === window)

    mail.app.windows.askToClose(window.id)
    await host.settle()
    host.tapAlertButton("Keep Draft")
    await host.settle()
    #expect(mail.app.windows[window.id] == nil && mail.folders.drafts.map(\.subject) == ["Later"])
  }

  @Test func onAPhoneAWindowIsASheet() async throws {
    let app = Mailroom(server: mail.server, allowsSeveralWindows: false)
    await app.windows.start()
    let host = TestHost(try #require(app.windows.front))
    try host.viewModel(FoldersModel.self).compose(inNewWindow: true)
    #expect(host.modals.count == 1 && app.windows.all.value.count == 1)
  }

  @Test func aLinkOpensItsMessageInTheFrontWindow() async throws {
    mail.app.windows.openWindow()
    try await openLink("mailroom://messages/3")
    let list = try mail.frontHost().viewModel(MessageListModel.self)
    #expect(list.title == "Archive" && list.openMessageID == 3 && mail.folders.openFolderID == nil)
  }

  @Test func aLinkToNewMailFetchesItFirst() async throws {
    mail.server[.personal] = .sample(count: 20, until: Fixture.noon)
    try await openLink("mailroom://messages/15")
    #expect(try mail.host.viewModel(MessageModel.self).message?.id == 15)
  }

  @Test(arguments: [("99", "no such message"), ("seven", "seven")])
  func aLinkThatLeadsNowhereSaysWhy(id: String, reason: String) async throws {
    try await openLink("mailroom://messages/\(id)")
    #expect(mail.status.toast?.text.contains(reason) == true && mail.host.routes.count == 1)
  }

  @Test func aLinkThatTheUserDeclinesForADraftNeverOpens() async throws {
    let form = try await mail.compose()
    try await openLink("mailroom://messages/3")
    mail.host.tapAlertButton("Cancel")
    await mail.host.settle()
    form.send()
    await mail.wait(2)
    #expect(mail.host.modals.isEmpty && mail.folders.openFolderID == nil)
  }
}
