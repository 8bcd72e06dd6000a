import Foundation
import MailroomApp
import ReMVVM
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct BrowsingTests {
  @Test func samplesAreLabelledAndAlwaysTheSame() {
    let mailbox = Mailbox.sample(count: 50, until: Fixture.noon)
    #expect(mailbox == .sample(count: 50, until: Fixture.noon))
    #expect(mailbox.messages.count == 50 && mailbox.messages.allSatisfy { $0.subject.hasPrefix("[Sample]") })
  }

  @Test func aMailboxSurvivesEncoding() throws {
    let mailbox = Mailbox.sample(count: 5, until: Fixture.noon)
    #expect(try JSONDecoder().decode(Mailbox.self, from: JSONEncoder().encode(mailbox)) == mailbox)
  }

  @Test func foldersShowTheirUnreadCounts() async throws {
    let folders = try await Fixture(count: 25).folders
    #expect(folders.folders.map(\.name) == ["Inbox", "Archive", "Receipts", "Sent"])
    #expect(folders.folders.map { folders.unreadCount(in: $0.id) } == [4, 1, 2, 0])
  }

  @Test func aListIsInDaySectionsNewestFirst() async throws {
    let list = try await Fixture().open()
    #expect(list.title == "Inbox")
    #expect(list.days.value.map { $0.rows.map(\.id) } == [[0, 1, 2], [5, 6, 7]])
    #expect(list.days.value.first?.id == Fixture.noon - 12 * 3600)
  }

  @Test func searchAndTheUnreadFilterNarrowTheList() async throws {
    let list = try await Fixture().open()
    list.filter.searchText = " BILL"
    #expect(list.ids == [0, 7])
    list.filter.searchText = "invoice"
    #expect(list.ids == [0, 6])
    list.filter.isUnreadOnly = true
    #expect(list.ids == [0])
    list.filter.searchText = "nothing like this"
    #expect(list.days.value.isEmpty)
  }

  @Test func rowsFollowTheContacts() async throws {
    let mail = try await Fixture()
    let list = try mail.open()
    mail.server[.personal].contacts[id: "billing@example.com"]?.name = "Accounts"
    mail.server[.personal].contacts.remove(id: "support@example.com")
    await mail.startRefresh()
    await mail.wait(1)
    #expect(list.rows.prefix(3).map(\.sender) == ["Accounts", "support@example.com", "Shipping"])
  }

  @Test func openingAMessageMarksItAsReadWithNothingToUndo() async throws {
    let mail = try await Fixture()
    try mail.open().open(0)
    let screen = try mail.host.viewModel(MessageModel.self)
    #expect(screen.sender == "Billing" && screen.message?.subject == "[Sample] Invoice 0")
    #expect(mail.folders.unreadCount(in: "inbox") == 0)
    #expect(!mail.status.canUndo && mail.status.toast == nil)

    screen.markUnread()
    #expect(mail.folders.unreadCount(in: "inbox") == 1 && mail.host.routes.last is MessageListRoute)
  }

  @Test func aMessageClosesWhenItIsDeletedElsewhere() async throws {
    let mail = try await Fixture()
    try mail.open().open(1)
    mail.server[.personal].messages.remove(id: 1)
    await mail.startRefresh()
    await mail.wait(1)
    #expect(mail.host.routes.last is MessageListRoute)
    await mail.host.expectNoLeaks()
  }

  @Test func aMessageThatDoesNotExistClosesAtOnce() async throws {
    let mail = try await Fixture()
    try mail.open().open(99)
    await mail.host.expectNoLeaks()
    #expect(mail.host.routes.last is MessageListRoute)
  }
}
