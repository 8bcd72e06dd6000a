import Foundation
import MailroomApp
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct AccountTests {
  private func choose(_ account: Account, in mail: Fixture) async throws {
    if mail.app.saved.account != nil { try mail.host.viewModel(FoldersModel.self).showAccounts() }
    try mail.host.viewModel(AccountsModel.self).choose(account)
    await mail.host.settle()
  }

  @Test func eachAccountHasItsOwnMailEditsAndScreens() async throws {
    let mail = try await Fixture()
    try mail.open("archive").open(3)
    _ = try await mail.compose(subject: "Personal")
    try mail.host.viewModel(ComposeModel.self).send()
    await mail.host.settle()

    try await mail.app.saved.switchAccount(to: "work")
    await mail.wait(5)
    #expect(
      mail.mailbox == mail.server[.work] && mail.mailbox.messages.count == 5 && mail.app.store.state.outbox.isEmpty)
    #expect(mail.host.roots[0].entries.count == 1 && mail.status.toast == nil)

    try await mail.app.saved.switchAccount(to: "personal")
    await mail.wait(10)
    #expect(try mail.host.viewModel(MessageModel.self).message?.id == 3)
    #expect(mail.server.deliveries.map(\.subject) == ["Personal"] && mail.mailbox == mail.server[.personal])
  }

  @Test func aLinkToTheOtherAccountSwitchesOnceTheDraftIsKept() async throws {
    let mail = try await Fixture()
    try await choose(.work, in: mail)
    await mail.wait(5)
    try await choose(.personal, in: mail)
    try mail.host.viewModel(FoldersModel.self).compose()
    await mail.host.settle()
    try mail.host.viewModel(ComposeModel.self).draft.subject = "Unsent"
    let link = try #require(URL(string: "mailroom://accounts/work/inbox/0"))
    mail.app.store.lifetime.run { [app = mail.app] in await app.open(link) }
    await mail.wait(1)
    #expect(mail.app.saved.account == "personal")
    mail.host.tapAlertButton("Keep Draft")
    await mail.wait(5)
    #expect(try mail.host.viewModel(MessageModel.self).message == mail.server[.work].messages[id: 0])
    try await mail.app.saved.switchAccount(to: "personal")
    #expect(mail.app.store.state.drafts.map(\.subject) == ["Unsent"])
  }

  @Test func theNextLaunchHasTheAccountThatWasChosen() async throws {
    let storage = Mailroom.inMemory()
    let first = try await Fixture(storage: storage)
    try await choose(.work, in: first)
    first.app.store.kill()
    let mail = try await Fixture(server: first.server, storage: storage)
    #expect(mail.folders.account == .work && mail.mailbox == mail.server[.work])
  }

  @Test func aLogoutLeavesNothingEvenOfARefreshThatIsOnItsWay() async throws {
    let storage = Mailroom.inMemory()
    let mail = try await Fixture(storage: storage)
    await mail.startRefresh()
    mail.folders.showAccounts()
    try mail.host.viewModel(AccountsModel.self).logOut()
    await mail.host.settle()
    mail.host.tapAlertButton("Log Out")
    await mail.wait(10)
    #expect(try mail.host.viewModel(AccountsModel.self).current == nil && mail.mailbox.messages.isEmpty)
    for name in ["personal", "device"] {
      #expect(try !String(decoding: #require(try storage(name).read()), as: UTF8.self).contains("Sample"))
    }

    try await choose(.personal, in: mail)
    await mail.wait(2)
    #expect(mail.mailbox.messages.count == 10)
  }
}
