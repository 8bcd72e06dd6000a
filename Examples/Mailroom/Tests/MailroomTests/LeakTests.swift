import Foundation
import MailroomApp
import ReMVVMPersistence
import ReMVVMTesting
import Testing

@MainActor @Suite(.remvvm) struct LeakTests {
  @Test func everyScreenIsFreedOnceItCloses() async throws {
    let mail = try await Fixture()
    try mail.open().filter.searchText = "Sample"
    #expect(try mail.host.viewModel(MessageListModel.self).days.value.count == 2)
    try await mail.move([1], to: "archive")
    try await mail.delete([2])
    try mail.host.viewModel(MessageListModel.self).open(0)
    mail.host.isNarrow = true
    mail.host.back(count: 2)

    mail.folders.rename("inbox")
    await mail.host.settle()
    mail.host.tapAlertButton("Cancel")
    try await mail.send("Hello")
    await mail.wait(1)
    #expect(mail.host.routes.count == 1)
    await mail.host.expectNoLeaks()
  }

  @Test func theStoreIsFreedWithRequestsInFlight() async {
    await expectReleased {
      Mailroom(server: SimulatedServer.sample()).store
    }
  }
}
