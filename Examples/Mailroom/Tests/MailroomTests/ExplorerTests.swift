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
      "MessageRoute: mark as unread",
      "App: go offline",
      "App: refuse the next edit",
      "App: open mailroom://messages/3",
      "Wait ten seconds",
      "Kill the app and launch it again",
      "App: go online",
      "Wait a second",
      "Kill the app and launch it again",
    ])
  }

  @Test func anAcceptedEditThatIsSentAgainAfterAKillDoesNotHideItsUndo() async {
    await explorer.replay([
      "App: open mailroom://messages/0",
      "Wait a minute",
      "MessageRoute: mark as unread",
      "Wait for the next timer",
      "Wait for the next timer",
      "Wait for the next timer",
      "App: undo",
      "Wait for the next timer",
      "Kill the app and launch it again",
    ])
  }

  private func describeScreens() {
    explorer.moves(of: FoldersModel.self) { screen, moves in
      moves.add("open", screen.folders.ids) { screen.open($0) }
      moves.add("rename", screen.folders.ids) { screen.rename($0) }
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
      moves.add("choose", picker.folders.ids) { picker.choose($0) }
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
      moves.add(server.isOnline ? "go offline" : "go online") { server.isOnline.toggle() }
      moves.add("open", [0, 3, 99].compactMap { URL(string: "mailroom://messages/\($0)") }) { await app.open($0) }

      let requests: [SimulatedServer.Request] = [.token, .fetch, .edit, .send]
      moves.add("be slow on the next", requests) { server.script($0, .accept, taking: .seconds(20)) }
      moves.add("refuse the next", requests.suffix(3)) { server.script($0, .refuse("No.")) }
      moves.add("lose the reply to the next", requests) { server.script($0, .loseReply) }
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
    explorer.eventually("The outbox is sent") { !$0.server.isOnline || $0.state.outbox.isEmpty }
    explorer.eventually("The app and the server agree") { device in
      guard let account = device.state.account, device.server.isOnline, !device.log.hasFailedToCheck else {
        return true
      }
      return device.state.mailbox == device.server[account]
    }
  }
}

/// The app, and what outlasts it.
@MainActor struct Device {
  /// What the rules need to remember.
  final class Log {
    var sentDrafts: Set<Draft.ID> = []
    var lastEditOfDrafts = Duration.zero
    var hasFailedToCheck = false
  }

  struct LostDraft: Error {}

  let server: SimulatedServer
  let storage: Storages
  let log: Log
  let app: Mailroom

  init(after killed: Device?) async throws {
    let clock = ManualClock.ofTest()
    server = killed?.server ?? .sample()
    storage = killed?.storage ?? Mailroom.inMemory()
    log = killed?.log ?? Log()
    app = Mailroom(server: server, storage: storage)
    await app.windows.start()

    // A kill may lose the last few seconds, but no more.
    if let killed, clock.now - log.lastEditOfDrafts > .seconds(5), state.drafts != killed.state.drafts {
      throw LostDraft()
    }
    log.hasFailedToCheck = false
    app.store.select(\.drafts).subscribe(in: app.store.lifetime) { [log] _ in log.lastEditOfDrafts = clock.now }
    CurrentValue(app.status, \.toast).subscribe(in: app.store.lifetime) { [log] toast in
      if toast?.text == "Could not check for mail." { log.hasFailedToCheck = true }
    }
    if killed == nil { await clock.advance(by: .seconds(2)) }  // The first mail arrives.
  }

  var state: MailState { app.store.state }

  func messages(in folder: Folder.ID) -> [Message] {
    state.mailbox.messages.filter { $0.status.folderID == folder && !$0.status.isDeleted }
  }
}
