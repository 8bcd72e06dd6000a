import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// An app with two accounts, each on a server of its own. A request goes to whichever is in use, as a token would.
@MainActor final class Device {
  static let accounts = ["ada", "bob"]

  let servers = ["ada": Server(), "bob": Server()]
  private let disk: Disk
  private(set) var saved: Persistence<BoardState>
  private(set) var app: App

  init(_ kind: Disk.Kind = .memory) {
    disk = Disk(kind)
    (saved, app) = Self.launch(on: disk, servers: servers)
  }

  subscript(account: String) -> Server { servers[account] ?? Server() }

  func relaunch() {
    app.store.kill()
    (saved, app) = Self.launch(on: disk, servers: servers)
  }

  private static func launch(on disk: Disk, servers: [String: Server]) -> (Persistence<BoardState>, App) {
    let saved = persistence(disk.storage(), accounts: Accounts(startingWith: "ada", storage: disk.storage))
    let app = App(saved: saved, fetches: true) {
      if saved.account == nil { Issue.record("A request was made for nobody.") }
      return servers[saved.account ?? ""] ?? Server()
    }
    return (saved, app)
  }
}

@MainActor @Suite(.remvvm) struct AccountTests {
  let lifetime = Lifetime()

  @Test(arguments: [0, 0.25, 0.75]) func changesStayWithTheirAccountThroughASwitch(after seconds: Double) async throws {
    let device = Device()
    let app = device.app
    await app.wait(1)
    app.make(Like(id: "a"), Like(id: "b"))
    await app.wait(seconds)
    try await device.saved.switchAccount(to: "bob")
    await app.wait(10)
    #expect(device["bob"].arrivals == ["fetch"] && app.board.value == device["bob"].board && app.board.log.isEmpty)
    try await device.saved.switchAccount(to: "ada")
    await app.wait(10)
    #expect(app.board.todos.map(\.likes) == [1, 1] && app.board.value == device["ada"].board)
  }

  @Test func aLogoutEndsEveryWaitAndLeavesNothing() async throws {
    let device = Device()
    let app = device.app
    await app.wait(1)
    device["ada"].faults = [.error(.busy(seconds: 1_000))]
    let caller = await app.call(in: lifetime) { try await app.outbox.perform(Like(id: "a")) }
    await app.wait(1)
    try await device.saved.logOut()
    await app.wait(10)
    #expect(caller.values == ["error: \(OutboxError.noAnswer)"] && app.outbox.error == nil)
    #expect(await app.call(in: lifetime) { try await app.outbox.refresh() }.values == caller.values)
    try await device.saved.switchAccount(to: "ada")
    await app.wait(1)
    #expect(device["ada"].arrivals == ["fetch", "fetch"] && app.board.value == device["ada"].board)
  }

  @Test(arguments: [false, true], [false, true]) func nothingLandsAfterALogoutWithNoAccounts(
    isByReducer: Bool, isFetching: Bool
  ) async throws {
    let saved = persistence(MemoryStorage())
    let app = App(saved: saved, fetches: true)
    if !isFetching { app.make(Add(title: "Private"), Add(title: "Too")) }
    await app.wait(0.75)
    if isByReducer { app.edit { $0 = BoardState() } } else { try await saved.clear() }
    await app.wait(100)
    #expect(app.server.arrivals == [isFetching ? "fetch" : "add Private"])
    #expect(app.titles.isEmpty && app.board.log.isEmpty && !app.board.isRefreshing)
  }

  @Test(arguments: ["ada", "bob"], [false, true]) func changesWaitForTheirOwnUser(next: String, relaunches: Bool) async
  {
    let storage = MemoryStorage()
    var app = App(saved: persistence(storage), followsUser: true)
    await app.wait(0)
    app.make(Like(id: "a"))
    app.edit { $0.board.confirmed.todos.append(Todo(id: "private")) }
    app.edit { $0.user = nil }
    app.make(Like(id: "b"))
    await app.wait(100)
    #expect(app.server.attemptTimes.isEmpty && app.statuses == [.queued, .queued])
    if relaunches {
      app.store.kill()
      app = App(server: app.server, saved: persistence(storage), followsUser: true)
    }
    app.edit { $0.user = next }
    await app.wait(100)
    #expect(app.server.arrivals == (next == "ada" ? ["like a", "like b"] : []) && app.board.changes.isEmpty)
    #expect(app.board.todos.contains(id: "private") == (next == "ada"))
    #expect(storage.read()?.range(of: Data("ada".utf8)) == nil)
  }

  @Test func aChangeThatIsQueuedRightBehindALoginIsTheNewUsers() async {
    let app = App(followsUser: true)
    app.make(Like(id: "a"))
    defer { app.store.lifetime.end() }
    app.store.select(\.user).skip(1).subscribe(in: app.store.lifetime) { _ in app.make(Like(id: "b")) }
    app.edit { $0.user = "bob" }
    await app.wait(10)
    #expect(app.server.arrivals == ["like b"])
  }

  @Test(arguments: ["ada", "bob"], [false, true]) func theWindowsUserIsTheOutboxs(next: String, isInState: Bool) async {
    struct Screen: Route {}
    let app = App()
    let keychain = ValueSignal<String?>("ada")
    let routes = Routes()
    routes.screen(Screen.self) { _ in "" }
    let windows = Windows(
      store: app.store, routes: routes, user: { isInState ? app.store.state.user : keychain.value },
      signedOut: .stack(Screen()), root: { .stack(Screen()) })
    app.make(Like(id: "a"))
    for user in [nil, next] {
      #expect(app.server.attemptTimes.isEmpty)
      if isInState { app.edit { $0.user = user } } else { keychain.value = user }
      await app.wait(100)
    }
    #expect(app.server.arrivals == (next == "ada" ? ["like a"] : []) && app.board.changes.isEmpty)
    extendLifetime(windows)
  }
}
