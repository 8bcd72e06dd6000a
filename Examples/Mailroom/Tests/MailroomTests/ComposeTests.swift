import Foundation
import MailroomApp
import ReMVVM
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct ComposeTests {
  let mail: Fixture

  init() async throws { mail = try await Fixture() }

  @Test func theSheetStaysUntilTheServerHasTheMessage() async throws {
    let form = try await mail.compose()
    form.send()
    form.send()
    await mail.host.settle()
    #expect(form.isSending && mail.host.modals.count == 1)

    await mail.wait(1)
    #expect(mail.host.modals.isEmpty && mail.status.toast?.text == "Message sent")
    #expect(mail.server.deliveries.count == 1 && mail.folders.drafts.isEmpty)
    #expect(try mail.open("sent").rows.map(\.sender) == ["Me"])
  }

  @Test func errorsAppearOnSendingAndThenFollowTheTyping() async throws {
    let form = try await mail.compose(to: " , ")
    #expect(form.error(for: .to) == nil)
    form.send()
    #expect(form.error(for: .to) == "Add a recipient." && !form.isSending)
    form.draft.to = "billing@example.com, support"
    #expect(form.error(for: .to) == "support is not an address.")
    form.draft.to = "billing@example.com"
    #expect(form.error(for: .to) == nil)
  }

  @Test func fieldsAreCheckedAgainstEachOther() async throws {
    let form = try await mail.compose(subject: "")
    form.draft.cc = "Billing@example.com"
    form.send()
    #expect(form.error(for: .cc) == "billing@example.com is already in To.")
    #expect(form.error(for: .subject) == "Write a subject or a message.")
    form.draft.body = "No subject is needed now."
    #expect(form.error(for: .subject) == nil)
  }

  @Test func aServerErrorShowsUntilTheNextEdit() async throws {
    let form = try await mail.compose(to: "billing@example.org")
    form.send()
    await mail.wait(1)
    #expect(form.serverError == "This server cannot deliver to billing@example.org." && !form.isSending)

    form.draft.to = "billing@example.com"
    #expect(form.serverError == nil)
    form.send()
    await mail.wait(2)  // A refusal is followed by a check for mail.
    #expect(mail.server.deliveries.map(\.to) == ["billing@example.com"] && mail.host.modals.isEmpty)
  }

  @Test func aBlankSheetClosesWithoutAsking() async throws {
    _ = try await mail.compose(to: "", subject: " ")
    mail.host.swipe(.down)
    await mail.host.expectNoLeaks()
    #expect(mail.host.modals.isEmpty && mail.folders.drafts.isEmpty)
  }

  @Test(arguments: [("Discard", 0, 0), ("Keep Draft", 0, 1), ("Cancel", 1, 1)])
  func aSwipeAsksWhetherToDiscard(button: String, sheets: Int, drafts: Int) async throws {
    _ = try await mail.compose()
    mail.host.swipe(.down)
    await mail.host.settle()
    #expect(mail.host.alert?.title == "Discard?")
    mail.host.tapAlertButton(button)
    await mail.host.expectNoLeaks()
    #expect(mail.host.modals.count == sheets && mail.folders.drafts.count == drafts)
  }

  @Test func aKeptDraftOpensAgain() async throws {
    try await mail.compose(subject: "Later").cancel()
    await mail.host.settle()
    mail.host.tapAlertButton("Keep Draft")
    await mail.host.settle()

    mail.folders.compose(try #require(mail.folders.drafts.first).id)
    await mail.host.settle()
    #expect(try mail.host.viewModel(ComposeModel.self).draft.subject == "Later")
  }

  @Test func aMessageIsStillSentIfItsSheetIsSwipedAway() async throws {
    try await mail.send("Hello")
    mail.host.swipe(.down)
    await mail.wait(1)
    #expect(mail.server.deliveries.count == 1)
    await mail.host.expectNoLeaks()
  }
}
