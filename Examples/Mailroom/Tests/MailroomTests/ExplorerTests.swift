import Foundation
import MailroomApp
import ReMVVMPersistence
import ReMVVMTesting
import Testing

@MainActor struct ExplorerTests {
  let explorer = Explorer(windows: \.app.windows, launch: Device.init(after:))

  init() {
    describeScreens()
    describeSurroundings()
    describeRules()
  }

  @Test func exploringReachesEveryScreenAndFindsNothing() async {
    let settings = ProcessInfo.processInfo.environment
    let steps = settings["EXPLORER_STEPS"].flatMap(Int.init)
    let seed = settings["EXPLORER_SEED"].flatMap(UInt64.init)
    let exploration = await explorer.explore(steps: steps ?? 3_000, seed: seed ?? 1)
    #expect(exploration.routes.count == 6 && !exploration.routes.values.contains(0))
    if steps != nil { print(exploration, exploration.mermaid, separator: "\n") }
  }

  @Test func theSameSeedGivesTheSameExploration() async {
    let first = await explorer.explore(steps: 1_000, seed: 2)
    let second = await explorer.explore(steps: 1_000, seed: 2)
    #expect(first.moves == second.moves && first.routes == second.routes)
  }

  @Test func aRefusedEditThatIsSentAgainAfterAKillDoesNotOvertakeALaterOne() async {
    await explorer.replay([
      "App: open mailroom://messages/3",
      "Wait a second",
      "App: refuse the next edit",
      "The next reply is lost",
      "MessageRoute: mark as unread",
      "App: open mailroom://messages/3",
      "Wait for the next timer",
      "Kill the app and launch it again",
    ])
  }

  private func describeScreens() {
    explorer.moves(of: FoldersModel.self) { screen, moves in
      // By position, since the id of a new folder is random.
      moves.add("open", 0..<screen.folders.count) { screen.open(screen.folders[$0].id) }
      moves.add("rename", 0..<screen.folders.count) { screen.rename(screen.folders[$0].id) }
      moves.add("add a folder") { screen.addFolder() }
      moves.add("compose") { screen.compose() }
      moves.add("show accounts") { screen.showAccounts() }
      moves.add("open draft", 0..<screen.drafts.count) { screen.compose(screen.drafts[$0].id) }
      moves.add("open draft in a window", 0..<screen.drafts.count) {
        screen.compose(screen.drafts[$0].id, inNewWindow: true)
      }
      moves.add("refresh") { await screen.refresh() }
      moves.add("refresh after another device has deleted", 0..<3) { [server = moves.app.server] id in
        if let account = screen.account { server[account].messages.remove(id: id) }
        await screen.refresh()
      }
    }
    explorer.moves(of: MessageListModel.self) { list, moves in
      let ids = list.ids
      moves.add("open", ids) { list.open($0) }
      moves.add("open in a window", ids) { list.openInNewWindow($0) }
      moves.add("select", ids) { list.selection.insert($0) }
      moves.add("search", ["", "bill"]) { list.filter.searchText = $0 }
      moves.add("switch the unread filter") { list.filter.isUnreadOnly.toggle() }
      guard !list.selection.isEmpty else { return }
      moves.add("mark as read", [true, false]) { list.markSelection(asRead: $0) }
      moves.add("move") { list.moveSelection() }
      moves.add("delete") { list.deleteSelection() }
    }
    explorer.moves(of: AccountsModel.self) { screen, moves in
      moves.add("choose", Account.allCases) { screen.choose($0) }
      if screen.current != nil { moves.add("log out") { screen.logOut() } }
    }
    explorer.moves(of: FolderPickerModel.self) { picker, moves in
      moves.add("choose", 0..<picker.folders.count) { picker.choose(picker.folders[$0].id) }
      moves.add("cancel") { picker.cancel() }
    }
    explorer.moves(of: MessageModel.self) { screen, moves in
      moves.add("mark as unread") { screen.markUnread() }
    }
    explorer.moves(of: ComposeModel.self) { form, moves in
      moves.add("cancel") { form.cancel() }
      guard !form.isSending else { return }
      let label = moves.app.state.account == .work ? "[Work sample]" : "[Sample]"
      moves.add("write to", ["billing@example.com", "support@example.com", "nobody@example.org", ""]) {
        form.draft.to = $0
        form.draft.subject = $0.isEmpty ? "" : "\(label) Hello"
      }
      moves.add("send") { [log = moves.app.log] in
        log.sentDrafts.insert(form.draft.id)
        form.send()
      }
    }
  }

  private func describeSurroundings() {
    explorer.accounts(["personal": "[Sample]", "work": "[Work sample]"]) {
      $0.app.saved.account
    } switchTo: {
      try await $0.app.saved.switchAccount(to: $1)
    } logOut: {
      try await $0.app.saved.logOut()
    }
    explorer.promptTexts = [" ", "Inbox", "Old mail"]
    explorer.moves { device, moves in
      let app = device.app
      let server = device.server
      if app.status.canUndo { moves.add("undo") { app.status.undo() } }
      if app.status.canRedo { moves.add("redo") { app.status.redo() } }
      moves.add("open", [0, 3, 99].compactMap { URL(string: "mailroom://messages/\($0)") }) { await app.open($0) }
      moves.add("refuse the next", [SimulatedServer.Request.edit, .send]) { server.script($0, .refuse("No.")) }
      moves.add("end the session") { server.endSessions() }
    }
  }

  private func describeRules() {
    explorer.always("The badges count the unread messages", on: FoldersModel.self) { screen, device in
      screen.folders.ids.allSatisfy {
        screen.unreadCount(in: $0) == device.messages(in: $0).count { !$0.status.isRead }
      }
    }
    explorer.always("A list with no filter shows its whole folder", on: MessageListModel.self) { list, device in
      list.filter.isUnreadOnly || !list.filter.searchText.isEmpty
        || device.state.mailbox.folders.contains {
          $0.name == list.title && Set(device.messages(in: $0.id).map(\.id)) == Set(list.ids)
        }
    }
    explorer.always("Only listed messages are selected", on: MessageListModel.self) { list, _ in
      list.selection.isSubset(of: list.ids)
    }
    explorer.always("A message that is shown exists and has a sender", on: MessageModel.self) { screen, _ in
      screen.message?.status.isDeleted == false && !screen.sender.isEmpty
    }
    explorer.always("What is typed is kept", on: ComposeModel.self) { form, device in
      form.draft.isBlank
        || (device.state.drafts[id: form.draft.id] ?? device.state.outbox[id: form.draft.id])?.to == form.draft.to
    }
    explorer.always("Nothing is delivered twice") { $0.server.deliveries.count <= $0.log.sentDrafts.count }
  }
}

/// The app, and what outlasts it.
@MainActor struct Device {
  /// What the rules need to remember.
  final class Log {
    var sentDrafts: Set<Draft.ID> = []
    var lastEditOfDrafts = Duration.zero
  }

  struct LostDraft: Error {}

  let server: SimulatedServer
  let storage: Storages
  let log: Log
  let app: Mailroom

  init(after killed: Device?) async throws {
    let clock = ManualClock.ofTest()
    server = killed?.server ?? .sample()
    server.network = { try await clock.simulateRequest($0) }
    storage = killed?.storage ?? Mailroom.inMemory()
    log = killed?.log ?? Log()
    app = Mailroom(server: server, storage: storage)
    await app.windows.start()

    // A kill may lose the last few seconds, but no more.
    if let killed, clock.now - log.lastEditOfDrafts > .seconds(5), state.drafts != killed.state.drafts {
      throw LostDraft()
    }
    app.store.select(\.drafts).subscribe(in: app.store.lifetime) { [log] _ in log.lastEditOfDrafts = clock.now }
    if killed == nil { await clock.advance(by: .seconds(1)) }  // The first mail arrives.
  }

  var state: MailState { app.store.state }

  func messages(in folder: Folder.ID) -> [Message] {
    state.mailbox.messages.filter { $0.status.folderID == folder && !$0.status.isDeleted }
  }
}
