import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private struct Login: Route, Codable {}
private struct Home: Route, Codable {}
private struct Page: Route, Codable { let id: Int }

@Suite(.onEachStorage) @MainActor struct AccountTests {
  let device = makeStorage()

  private func storage(named name: String) -> any StateStorage {
    EachStorage.kind.storage(at: EachStorage.folder.url.appending(path: "account-\(name)"))
  }

  private func launch(first: String? = nil, loadsInBackground: Bool = false) -> App<AppState> {
    App(
      device, loadsInBackground: loadsInBackground,
      accounts: Accounts(startingWith: first) { [kind = EachStorage.kind, folder = EachStorage.folder.url] in
        kind.storage(at: folder.appending(path: "account-\($0)"))
      })
  }

  @Test func eachAccountKeepsItsOwnStateAndTheNextLaunchHasTheLast() async throws {
    let app = launch()
    for (count, account) in [nil, "ada", "grace"].enumerated() {
      try await app.saved.switchAccount(to: account)
      #expect(app.state == AppState() && app.saved.account == account)
      app.edit { $0 = AppState(count: count + 1, unsaved: 9) }
    }
    try await app.saved.switchAccount(to: "ada")
    #expect(app.state == AppState(count: 2))
    app.store.kill()

    let next = launch(loadsInBackground: true)
    try await next.saved.load()
    #expect(next.state.count == 2 && next.saved.account == "ada" && next.saved.signedInAccounts == ["ada", "grace"])
    #expect(App(storage(named: "grace")).state.count == 3 && App(device).state.count == 1)
  }

  @Test func onlySharedPartsCrossOverEvenLate() async throws {
    let storages = ["ada": makeStorage(), "grace": makeStorage()]
    let accounts = Accounts<AppState>(startingWith: "ada", sharing: \.unsaved) { storages[$0] ?? MemoryStorage() }
    let app = App(device, accounts: accounts)
    app.edit { $0 = AppState(count: 1, unsaved: 1) }
    app.edit(after: 1) { $0 = AppState(favourites: ["private"], count: 2, unsaved: $0.unsaved + 1) }
    try await app.saved.switchAccount(to: "grace")
    #expect(app.state == AppState(unsaved: 1))
    await app.idle()
    #expect(try app.state == AppState(unsaved: 2) && !EachStorage.folder.contains("private"))
  }

  @Test func theWorkThatSwitchesGoesOnInTheNewAccount() async {
    let app = launch()
    app.store.dispatcher.run {
      try await app.saved.switchAccount(to: "ada")
      return Edit<AppState> { $0.user = User(name: "Ada") }
    }
    await app.idle()
    #expect(App(storage(named: "ada")).state.user == User(name: "Ada") && App(device).state.user == nil)
  }

  @Test func aChangeDuringASwitchIsSavedForTheAccountThatWasShown() async throws {
    let slow = ProbeStorage()
    let other = makeStorage()
    let app = App(device, accounts: Accounts(startingWith: "ada") { $0 == "ada" ? slow : other })
    await slow.holdWrite { try? await app.saved.switchAccount(to: "grace") }
    app.edit { $0.count = 1 }
    slow.release()
    await app.idle()
    #expect(app.saved.account == "grace" && app.state.count == 0 && App(slow).state.count == 1)
  }

  @Test func aSwitchThatCannotSaveOrLoadLeavesTheStoreWhereItIs() async throws {
    let probe = ProbeStorage()
    let broken = makeStorage(file(#""count":"ten""#))
    let app = App(device, accounts: Accounts(startingWith: "ada") { $0 == "ada" ? probe : broken })
    app.edit { $0.count = 1 }
    for code in [POSIXErrorCode.ENOSPC, nil] {
      probe.controls.writeError = code
      let error = await #expect(throws: PersistenceError.self) { try await app.saved.switchAccount(to: "grace") }
      #expect(error?.location == (code == nil ? broken.location : "probe"))
      #expect(app.saved.account == "ada" && app.state.count == 1 && app.saved.loadError == nil)
    }
  }

  @Test func aLogoutErasesOneAccountAndLeavesTheOthers() async throws {
    let app = launch(first: "grace")
    app.edit { $0.count = 1 }
    try await app.saved.switchAccount(to: "ada")
    try await app.save { $0 = AppState(favourites: ["private"], unsaved: 1) }
    try await app.saved.logOut()
    await app.idle()
    #expect(try app.state == AppState() && app.saved.account == nil && !EachStorage.folder.contains("private"))

    let next = launch(first: "grace")
    #expect(next.saved.account == nil && next.saved.signedInAccounts == ["grace"])
    try await next.saved.switchAccount(to: "grace")
    #expect(next.state.count == 1)
  }

  @Test func aLogoutBeforeTheLoadErasesTheAccountThatWasInUse() async throws {
    try await launch(first: "ada").save { $0.favourites = ["private"] }
    let app = launch(first: "ada", loadsInBackground: true)
    try await app.saved.logOut()
    #expect(try app.saved.account == nil && app.state == AppState() && !EachStorage.folder.contains("private"))
  }

  @Test func aLogoutThatCannotEraseLeavesTheAccountAndIsFinishedLater() async throws {
    let probe = ProbeStorage(file(#""favourites":["private"]"#))
    let app = App(device, accounts: Accounts(startingWith: "ada") { _ in probe })
    probe.controls.writeError = .EIO
    probe.controls.removeError = .EIO
    await #expect(throws: PersistenceError.self) { try await app.saved.logOut() }
    await #expect(throws: PersistenceError.self) { try await app.saved.switchAccount(to: "ada") }
    #expect(app.saved.account == nil && app.state == AppState())
    probe.controls.writeError = nil
    await app.idle()
    #expect(!probe.text.contains("private"))
  }

  @Test func aLogoutThatCannotEraseTheOnlyStorageDoesNotLoadItAgain() async throws {
    let probe = ProbeStorage(file(#""favourites":["private"]"#))
    let app = App(probe)
    probe.controls.writeError = .EIO
    probe.controls.removeError = .EIO
    await #expect(throws: PersistenceError.self) { try await app.saved.logOut() }
    await app.idle()
    #expect(app.state == AppState())
    probe.controls.writeError = nil
    try await app.save { $0.count = 1 }
    #expect(App(probe).state == AppState(count: 1))
  }

  @Test func twoAccountsCannotHaveOneStorage() async throws {
    let one = makeStorage()
    let app = App(device, accounts: Accounts(startingWith: "ada") { [device] in $0 == "device" ? device : one })
    for account in ["grace", "device"] {
      let error = await #expect(throws: PersistenceError.self) { try await app.saved.switchAccount(to: account) }
      #expect(error?.description.contains("needs a storage of its own") == true)
    }
  }

  @Test(arguments: ["log out", "clear", "switch"]) func workOfAnEarlierAccountCannotEndThePresentOne(call: String)
    async throws
  {
    let app = launch(first: "ada")
    let errors = Log<PersistenceError.Cause?>()
    app.store.lifetime.run {
      try await app.clock.sleep(for: .seconds(1))
      switch call {
      case "log out": try await app.saved.logOut()
      case "clear": try await app.saved.clear()
      default: try await app.saved.switchAccount(to: "ada")
      }
    } catch: {
      errors.add(($0 as? PersistenceError)?.cause)
    }
    try await app.saved.switchAccount(to: "grace")
    app.edit { $0.count = 1 }
    await app.idle()
    #expect(errors.values == [.cleared] && app.saved.account == "grace" && launch().state.count == 1)
  }

  @Test func callsHappenInOrderAndALogoutOfNobodyDoesNothing() async throws {
    let app = launch()
    app.edit { $0.count = 1 }
    let calls = [
      Task { try await app.saved.switchAccount(to: "ada") }, Task { try await app.saved.logOut() },
      Task { try await app.saved.logOut() },
    ]
    for call in calls { try await call.value }
    #expect(app.saved.account == nil && app.saved.signedInAccounts.isEmpty && app.state.count == 1)
  }

  @Test func anAccountThatIsNotInUseCanBeLoggedOutOfUnread() async throws {
    let app = launch(first: "ada")
    try await app.saved.switchAccount(to: "grace")
    await app.idle()
    try Data("private".utf8).write(to: storage(named: "ada").url, options: .atomic)
    app.edit(after: 1) { $0.count = 1 }
    try await app.saved.logOut(of: "ada")
    await app.idle()
    #expect(
      try app.state.count == 1 && launch().saved.signedInAccounts == ["grace"]
        && !EachStorage.folder.contains("private"))
  }

  @Test func aSharedSliceSurvivesALogout() async throws {
    let storages = ["ada": makeStorage()]
    let app = App(device, accounts: Accounts(startingWith: "ada", sharing: \.count) { storages[$0] ?? MemoryStorage() })
    app.edit { $0 = AppState(favourites: ["private"], count: 1) }
    try await app.saved.logOut()
    await app.idle()
    #expect(app.state == AppState(count: 1) && App(device).state == app.state)
  }

  @Test func changesToAnAccountThatFailedToLoadAreSavedOnceItCanBe() async throws {
    let probe = ProbeStorage(file(#""count":10"#))
    let other = makeStorage()
    probe.controls.readError = .EIO
    let app = App(device, accounts: Accounts(startingWith: "ada") { $0 == "ada" ? probe : other })
    app.edit { $0.count += 1 }
    try await app.saved.switchAccount(to: "grace")
    try await app.save { $0.count = 5 }
    probe.controls.readError = nil
    await app.idle()
    #expect(App(probe).state.count == 11 && app.errors.values.contains { $0.location == "probe" })
  }

  @Test func anotherProcessFollowsASwitchWhenItLoads() async throws {
    let app = launch(first: "ada")
    let widget = launch(first: "ada")
    try await app.saved.switchAccount(to: "grace")
    try await widget.save { $0.count = 1 }
    try await widget.saved.load()
    #expect(widget.saved.account == "grace" && widget.state.count == 0 && App(storage(named: "ada")).state.count == 1)
  }

  @Test func anotherProcessSavesNothingToAnAccountThatIsLoggedOutOf() async throws {
    let app = launch(first: "ada")
    let widget = launch(first: "ada")
    try await app.saved.logOut()
    try await app.saved.switchAccount(to: "grace")
    let error = await #expect(throws: PersistenceError.self) { try await widget.save { $0.favourites = ["private"] } }
    try await widget.save { $0.count = 1 }
    #expect(try error?.cause == .cleared && widget.saved.account == "grace" && !EachStorage.folder.contains("private"))
    #expect(App(storage(named: "grace")).state.count == 1)
  }

  @Test func anyIDGivesAFileOfItsOwnInTheFolder() async throws {
    let ids = ["ada", "Ada", "../ada", "a/b", "a_2fb", ".", "zoë", "ada\0"]
    let app = launch()
    for (count, id) in ids.enumerated() {
      try await app.saved.switchAccount(to: id)
      app.edit { $0.count = count }
    }
    for (count, id) in zip(0..., ids.map(\.decomposedStringWithCanonicalMapping)) {
      try await app.saved.switchAccount(to: id)
      #expect(app.state.count == count)
    }
    #expect(Set(EachStorage.folder.names.map { $0.lowercased() }).isSuperset(of: ["account-ada", "account-_41da"]))
    await #expect(throws: PersistenceError.self) { try await app.saved.switchAccount(to: "") }
  }

  @Test func theAccountCanBeObserved() async throws {
    let app = launch(first: "ada")
    let accounts = CurrentValue { [saved = app.saved] in saved.account }.record(in: app.store.lifetime)
    try await app.saved.switchAccount(to: "grace")
    try await app.saved.logOut()
    await app.idle()
    #expect(accounts.values == ["ada", "grace", nil])
  }

  @Test func anAccountThatIsLeftIsReleased() async throws {
    weak var released: MemoryStorage?
    let app = App(
      device,
      accounts: Accounts { _ in
        let storage = MemoryStorage()
        released = storage
        return storage
      })
    try await app.saved.switchAccount(to: "ada")
    #expect(released != nil)
    try await app.saved.switchAccount(to: nil)
    await app.idle()
    #expect(released == nil)
  }

  // MARK: Screens

  private func windows(of app: App<AppState>, seen: Log<String> = Log()) -> Windows {
    let routes = Routes()
    routes.screen(Login.self) { _ in }
    routes.screen(Home.self) { _ in }
    routes.screen(Page.self) { [store = app.store] router in
      store.select(\.count).subscribe(in: router.lifetime) { seen.add("page \(router.route.id) sees \($0)") }
      router.lifetime.onEnd { [dispatcher = store.dispatcher, id = router.route.id] in
        dispatcher.dispatch(action: Edit<AppState> { $0.favourites += ["draft \(id)"] })
      }
    }
    let windows = Windows(store: app.store, routes: routes) { [saved = app.saved] in
      saved.account == nil ? .stack(Login()) : .stack(Home())
    }
    app.saved.attach(windows, routes: ["home": Home.self, "page": Page.self])
    if windows.front == nil { windows.openWindow() }
    return windows
  }

  private func outline(_ windows: Windows) -> [String] {
    windows.all.value.map { navigator in
      navigator.state.entries.map { ($0.route as? Page).map { "\($0.id)" } ?? "\(type(of: $0.route))" }
        .joined(separator: " ")
    }.sorted()
  }

  @Test func screensEndWithTheirAccountAndComeBackWithIt() async throws {
    let app = launch(first: "ada")
    let seen = Log<String>()
    let windows = windows(of: app, seen: seen)
    let main = try #require(windows.front)
    app.edit { $0.count = 1 }
    main.top.router.push(Page(id: 1))
    main.top.router.present(Page(id: 2), as: .window)

    try await app.saved.switchAccount(to: "grace")
    #expect(outline(windows) == ["Home"] && app.state == AppState())
    main.top.router.push(Page(id: 3))
    try await app.saved.switchAccount(to: "ada")
    #expect(outline(windows) == ["2", "Home 1"] && windows[main.id] === main)
    #expect(Set(app.state.favourites) == ["draft 1", "draft 2"])
    #expect(Set(seen.values) == ["page 1 sees 1", "page 2 sees 1", "page 3 sees 0"])

    try await app.saved.logOut()
    await app.idle()
    #expect(outline(windows) == ["Login"] && !storage(named: "ada").text.contains("draft"))
  }

  @Test func aWindowOfAnotherLaunchShowsAnAccountsSavedScreens() async throws {
    let first = launch(first: "ada")
    let old = windows(of: first)
    old.front?.top.router.push(Page(id: 1))
    try await first.saved.switchAccount(to: "grace")
    old.close(try #require(old.front).id)
    await first.idle()

    let app = launch()
    let windows = windows(of: app)
    try await app.saved.switchAccount(to: "ada")
    #expect(outline(windows) == ["Home 1"])
  }

  @Test(arguments: [true, false]) func aLateResultOpensNoScreenForTheNextAccount(isALink: Bool) async throws {
    let app = launch(first: "ada")
    let windows = windows(of: app)
    app.store.lifetime.run {
      try await app.clock.sleep(for: .seconds(1))
      return Page(id: 1)
    } then: { page in
      if isALink { windows.open(Destination(Home(), pushing: [page])) } else { windows.front?.setRoot(.stack(page)) }
    }
    try await app.saved.switchAccount(to: "grace")
    await app.idle()
    #expect(outline(windows) == ["Home"])
  }

  @Test func aLinkThatWaitsForALoginSurvivesIt() async throws {
    let app = launch()
    let windows = windows(of: app)
    windows.open(Destination(Home(), pushing: [Page(id: 1)]))
    try await app.saved.switchAccount(to: "ada")
    #expect(outline(windows) == ["Home 1"])
  }

  @Test func aNavigatorByItselfGoesBackToItsRoot() async throws {
    let app = launch(first: "ada")
    let routes = Routes()
    routes.screen(Home.self) { _ in }
    routes.screen(Page.self) { _ in }
    let navigator = Navigator(store: app.store, routes: routes, showing: .stack(Home()))
    app.saved.attach(navigator, routes: ["home": Home.self, "page": Page.self])
    navigator.open(Destination(Home(), pushing: [Page(id: 1)]))
    try await app.saved.switchAccount(to: "grace")
    #expect(navigator.state.entries.count == 1)
    try await app.saved.switchAccount(to: "ada")
    #expect(navigator.top.router.route as? Page == Page(id: 1))
  }
}
