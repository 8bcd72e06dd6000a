import Foundation
import MailroomApp
import ReMVVMPersistence
import ReMVVMTesting
import Testing

/// The app, launched on sample mail with a test host and the test's clock. Each request takes one second.
///
/// With the usual ten messages the inbox holds 0, 1, 2, 5, 6 and 7, and the unread ones are 0, 4 and 8.
@MainActor struct Fixture {
  static let noon = Date(timeIntervalSince1970: 1_767_268_800)

  let clock = ManualClock.ofTest()
  let server: SimulatedServer
  let app: Mailroom
  let host: TestHost
  let folders: FoldersModel

  /// Given the server and the storage of an earlier launch, it is a relaunch.
  init(count: Int = 10, server: SimulatedServer? = nil, storage: @escaping Storages = Mailroom.inMemory()) async throws
  {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    self.server = server ?? .sample(count: count)
    self.server.latency = .seconds(1)
    app = Mailroom(server: self.server, storage: storage, calendar: calendar)
    await app.windows.start()
    host = TestHost(try #require(app.windows.all.value.first))
    folders = try #require(host.roots[0].entries[0].viewModel as? FoldersModel)
    await wait(1)  // The first mail arrives.
  }

  var status: StatusModel { app.status }
  var mailbox: Mailbox { app.store.state.mailbox.value }

  func wait(_ seconds: Double) async { await clock.advance(by: .seconds(seconds)) }

  func open(_ folderID: Folder.ID = "inbox") throws -> MessageListModel {
    folders.open(folderID)
    return try host.viewModel(MessageListModel.self)
  }

  func mark(_ ids: Set<Message.ID>, asRead isRead: Bool) throws {
    let list = try host.viewModel(MessageListModel.self)
    list.selection = ids
    list.markSelection(asRead: isRead)
  }

  func move(_ ids: Set<Message.ID>, to folderID: Folder.ID) async throws {
    let list = try host.viewModel(MessageListModel.self)
    list.selection = ids
    list.moveSelection()
    await host.settle()
    try host.viewModel(FolderPickerModel.self).choose(folderID)
    await host.settle()
  }

  func delete(_ ids: Set<Message.ID>) async throws {
    let list = try host.viewModel(MessageListModel.self)
    list.selection = ids
    list.deleteSelection()
    await host.settle()
    host.tapAlertButton("Delete")
    await host.settle()
  }

  func compose(to: String = "billing@example.com", subject: String = "Hello") async throws -> ComposeModel {
    folders.compose()
    await host.settle()
    let form = try host.viewModel(ComposeModel.self)
    form.draft.to = to
    form.draft.subject = subject
    return form
  }

  func send(_ subject: String) async throws {
    try await compose(subject: subject).send()
    await host.settle()
  }

  /// Pulls to refresh, without waiting for the result.
  func startRefresh() async {
    app.store.lifetime.run { [folders] in await folders.refresh() }
    await host.settle()
  }

  /// A host for the window that is in front now.
  func frontHost() throws -> TestHost { TestHost(try #require(app.windows.front)) }

  func setOnline(_ isOnline: Bool) async {
    clock.device.isOnline = isOnline
    await host.settle()
  }
}

extension MessageListModel {
  var rows: [MessageRow] { days.value.flatMap(\.rows) }
  var ids: [Message.ID] { rows.map(\.id) }
}

typealias Storages = @MainActor (String) -> any StateStorage

extension SimulatedServer {
  static func sample(count: Int = 10) -> SimulatedServer {
    let mailboxes = Account.allCases.map {
      ($0, Mailbox.sample(count: $0 == .work ? 5 : count, for: $0, until: Fixture.noon))
    }
    let now = ManualClock.ofTest().dateProvider(startingAt: Fixture.noon)
    return SimulatedServer(mailboxes: Dictionary(uniqueKeysWithValues: mailboxes), now: now)
  }
}
