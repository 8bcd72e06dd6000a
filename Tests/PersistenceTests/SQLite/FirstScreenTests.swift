import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import TestSupport
import Testing

/// Decoding the last row of a list waits while its gate is shut.
private struct Gate: Codable, Equatable {
  private static let shut = Locked<[UUID: DispatchGroup]>([:])
  private var id = UUID()

  init() {}

  init(from decoder: any Decoder) throws {
    id = try UUID(from: decoder)
    Self.shut.value[id]?.wait()
  }

  func encode(to encoder: any Encoder) throws { try id.encode(to: encoder) }

  func close() {
    let group = DispatchGroup()
    group.enter()
    Self.shut.update { $0[id] = group }
  }

  func open() { Self.shut.update { $0.removeValue(forKey: id) }?.leave() }
}

private struct Letter: Identifiable, Codable, Equatable {
  let id: Int
  var text = "secret"
  var gate: Gate?
}

private struct Post: Equatable {
  var letters = Entities<Letter>()
  var user: String? = nil
}

private struct Seed: StoreAction {}
private struct SignIn: Route, Codable {}
private struct Home: Route, Codable {}
private struct Inbox: Route, Codable, CustomStringConvertible {
  var firstID = 0
  var description: String { "Inbox()" }
}
private struct Reading: Route, Codable { let id: Int }

private struct InboxModel {
  let router: Router<Inbox>
  let rows: CurrentValue<Entities<Letter>>
  let count: CurrentValue<Int>
}

@MainActor private struct Launch {
  let app: App<Post>
  let windows: Windows

  init(
    _ storage: any StateStorage, accounts: Accounts<Post>? = nil,
    onBuild: @escaping (Store<Post>, Router<Inbox>) -> Void = { _, _ in }
  ) {
    app = App(
      storage, state: Post(), slices: ["letters": .at(\.letters), "user": .at(\.user)], loadsInBackground: true,
      accounts: accounts)
    let (store, routes) = (app.store, Routes())
    store.register(reducer: AnyReducer { (post: inout Post, _: Seed) in post.letters = [Letter(id: 0)] })
    routes.screen(SignIn.self) { _ in }
    routes.screen(Home.self) { _ in }
    routes.screen(Reading.self) { store.state.letters[id: $0.route.id]?.text ?? "missing" }
    routes.screen(Inbox.self) { router in
      onBuild(store, router)
      let rows = store.select(\.letters).filterRows { [first = router.route.firstID] in $0.id >= first }.inBackground()
        .sortRows { $0.id < $1.id }
      return InboxModel(
        router: router, rows: store.remember(rows, as: "rows", in: router.lifetime),
        count: store.remember(rows.select(\.count), as: "count", in: router.lifetime))
    }
    windows = Windows(
      store: store, routes: routes, user: { store.state.user }, signedOut: .stack(SignIn()), root: { .stack(Home()) })
    app.saved.attach(windows, routes: ["home": Home.self, "inbox": Inbox.self, "reading": Reading.self])
  }

  var routes: [String] { windows.front?.state.roots[0].entries.map { "\($0.route)" } ?? [] }
  var inbox: InboxModel? { windows.front?.top.viewModel as? InboxModel }

  /// Returns when the store has its short slices.
  func waitForUser() async {
    let lifetime = Lifetime()
    await withCheckedContinuation { caller in
      app.store.select(\.user).filter { $0 != nil }.subscribe(in: lifetime) { _ in
        lifetime.end()
        caller.resume()
      }
    }
  }

  /// A list that is made outside a screen has the test's clock.
  func settle() async {
    for clock in [app.clock, ManualClock.ofTest(), app.clock] { await clock.settle() }
  }
}

@MainActor @Suite(.remvvm) struct FirstScreenTests {
  private let folder: Folder
  private let storage: SQLiteStorage
  private let gate = Gate()

  init() async throws {
    folder = try Folder()
    storage = SQLiteStorage(folder.database)
    let first = Launch(storage)
    try await first.app.save { [gate] in
      $0 = Post(letters: Entities((0..<1_200).map { Letter(id: $0, gate: $0 == 1_199 ? gate : nil) }), user: "ada")
    }
    await first.windows.start().top.router.push(Inbox())
    await first.settle()
    first.inbox?.router.push(Reading(id: 700))
    try await first.app.saved.flush()
    first.app.store.kill()
    try #require(RawDatabase(folder.database).column("SELECT name FROM slices WHERE value LIKE '%secret%'").count == 1)
  }

  private func launch(onBuild: @escaping (Store<Post>, Router<Inbox>) -> Void = { _, _ in }) async -> Launch {
    gate.close()
    let launch = Launch(storage, onBuild: onBuild)
    await launch.waitForUser()
    return launch
  }

  private func finish(_ launch: Launch) async {
    gate.open()
    await launch.settle()
  }

  @Test func theFirstRowsAndTheCountShowWhileTheListLoadsAndNeverGoBlank() async throws {
    let launch = await launch()
    let inbox = try #require(launch.inbox)
    #expect(launch.routes == ["Home()", "Inbox()"] && launch.app.state.letters.isEmpty)
    #expect(inbox.rows.value.ids == Array(0..<50) && inbox.count.value == 1_200 && inbox.rows.isBuilding)
    let counts = SignalRecorder(inbox.rows.select(\.count))
    await finish(launch)
    #expect(counts.values == [50, 1_200] && !inbox.rows.isBuilding)
    #expect(
      launch.routes == ["Home()", "Inbox()", "Reading(id: 700)"]
        && launch.windows.front?.top.viewModel as? String == "secret")
    counts.stop()
  }

  @Test func aTapAndAnActionMeanwhileAreCarriedOutOnTheWholeState() async throws {
    let launch = await launch()
    launch.app.edit { $0.letters[id: 3]?.text = "tapped" }
    launch.inbox?.router.push(Reading(id: 3))
    #expect(launch.routes.count == 2)
    await finish(launch)
    #expect(
      launch.routes == ["Home()", "Inbox()", "Reading(id: 3)"]
        && launch.windows.front?.top.viewModel as? String == "tapped")
  }

  @Test func aHostShowsThemAndGoingBackMeanwhileIsNotUndone() async throws {
    let launch = await launch()
    let host = TestHost(try #require(launch.windows.front))
    #expect(host.routes.last is Inbox)
    host.back()
    #expect(host.routes.last is Home && launch.routes == ["Home()"])
    await finish(launch)
    #expect(host.routes.last is Home && launch.routes == ["Home()"])
  }

  @Test func anotherProcessLeavesThemUnlessItSignsSomeoneElseIn() async throws {
    let other = App(storage, state: Post(), slices: ["letters": .adding(to: \.letters), "user": .at(\.user)])
    try await other.save { $0.letters.append(Letter(id: 2_000)) }
    var launch = await launch()
    #expect(launch.inbox?.count.value == 1_200)
    await finish(launch)
    launch.app.store.kill()

    try await other.save { $0.user = "grace" }
    launch = await self.launch()
    #expect(launch.routes.isEmpty)
    await finish(launch)
  }

  @Test(arguments: [false, true]) func aClearOfTheListErasesThem(isByAnotherProcess: Bool) async throws {
    let launch = Launch(storage)
    await finish(launch)
    let clearing = isByAnotherProcess ? App(storage, state: Post(), slices: [:]) : launch.app
    try await clearing.saved.clear { $0 == "letters" }
    try await launch.app.save { $0.user = "ada " }
    await launch.app.idle()
    #expect(try !folder.contains("secret"))
  }

  @Test func aClearDuringTheLoadTakesThemOffTheScreen() async throws {
    let launch = await launch()
    let inbox = try #require(launch.inbox)
    launch.app.clearWithoutWaiting()
    #expect(inbox.rows.value.isEmpty && launch.app.state == Post() && launch.routes == ["SignIn()"])
    await finish(launch)
    #expect(try launch.app.state == Post() && !folder.contains("secret"))
  }

  @Test func aFailedLoadTakesThemBackAndSavesNothing() async throws {
    try RawDatabase(folder.database).run("UPDATE slice_rows SET value = '{}' WHERE id = '900'")
    let before = storage.data
    let launch = Launch(storage)
    await launch.app.idle()
    #expect(launch.app.state == Post() && launch.routes == ["SignIn()"] && storage.data == before)
  }

  @Test(arguments: 0..<5) func aScreenDoesNotActOnAListThatIsStillLoading(way: Int) async throws {
    var countAtBuild: Int?
    let launch = await launch { store, router in
      let isEmpty = store.select(\.letters.isEmpty)
      let seed = { store.dispatch(action: Seed()) }
      switch way {
      case 0: countAtBuild = store.state.letters.count
      case 1: if isEmpty.value { seed() }
      case 2: isEmpty.subscribe(in: router.lifetime) { if $0 { seed() } }
      case 3: isEmpty.subscribe(in: router.lifetime) { if $0 { router.close() } }
      default: router.lifetime.run { if isEmpty.value { seed() } }
      }
    }
    let host = TestHost(try #require(launch.windows.front))
    #expect(host.routes.count == (way == 4 ? 2 : 0))
    await finish(launch)
    #expect(launch.app.state.letters.count == 1_200 && countAtBuild == (way == 0 ? 1_200 : nil))
    #expect(host.routes.map { "\($0)" } == ["Home()", "Inbox()", "Reading(id: 700)"])
  }

  @Test func screensForTwoRoutesEachRememberTheirOwn() async throws {
    let first = Launch(storage)
    await finish(first)
    first.windows.front?.top.router.close()
    first.inbox?.router.push(Inbox(firstID: 1_000))
    await finish(first)
    try await first.app.saved.flush()
    first.app.store.kill()

    let launch = await launch()
    #expect(launch.inbox?.count.value == 200)
    launch.inbox?.router.close()
    #expect(launch.inbox?.count.value == 1_200)
    await finish(launch)
  }

  @Test func aLogoutByAnActionLeavesNoRowsRemembered() async throws {
    let launch = Launch(storage)
    await finish(launch)
    try await launch.app.save { $0 = Post() }
    #expect(try RawDatabase(folder.database).column("SELECT name FROM slices WHERE value LIKE '%secret%'").isEmpty)
  }

  @Test func aClosedScreensValuesAreForgottenOnceTheDataChanges() async throws {
    let launch = Launch(storage)
    await finish(launch)
    launch.windows.front?.setRoot(.stack(Home()))
    try await launch.app.save { $0.letters.removeAll() }
    #expect(try RawDatabase(folder.database).column("SELECT name FROM slices WHERE value LIKE '%secret%'").isEmpty)
  }

  @Test func aSwitchOfAccountTakesNoneOfTheLastOnesRowsAlong() async throws {
    let accounts = Accounts<Post>(startingWith: "ada") { [folder] in
      SQLiteStorage($0 == "ada" ? folder.database : folder.url.appending(path: $0))
    }
    let grace = App(
      SQLiteStorage(folder.url.appending(path: "grace")), state: Post(), slices: ["letters": .at(\.letters)])
    try await grace.save { $0.letters = Entities((0..<1_100).map { Letter(id: $0, text: "hers") }) }
    let launch = Launch(MemoryStorage(), accounts: accounts)
    let shared = launch.app.store.select(\.letters).inBackground().sortRows { $0.id < $1.id }
    let texts = SignalRecorder(
      launch.app.store.remember(shared, as: "all", in: launch.app.store.lifetime).select(\.first?.text))
    await finish(launch)
    try await launch.app.saved.switchAccount(to: "grace")
    await finish(launch)
    try await launch.app.saved.flush()
    #expect(texts.values == [nil, "secret", nil, "hers"])
    #expect(
      try RawDatabase(folder.url.appending(path: "grace")).column("SELECT name FROM slices WHERE value LIKE '%secret%'")
        .isEmpty)
    texts.stop()
  }
}
