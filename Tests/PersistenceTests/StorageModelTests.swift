import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

// Two builds of one app. The newer has added a field to its rows and to its settings.

private struct Row<Stars: Codable & Equatable & Sendable>: Identifiable, Codable, Equatable {
  let id: Int
  var likes = 0
  var stars: Stars

  private enum CodingKeys: CodingKey {
    case id, likes, stars
  }

  init(id: Int, stars: Stars) {
    self.id = id
    self.stars = stars
  }

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    id = try fields.decode(Int.self, forKey: .id)
    likes = try fields.decode(Int.self, forKey: .likes)
    stars = try Missing() as? Stars ?? fields.decode(Stars.self, forKey: .stars)
  }

  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(id, forKey: .id)
    try fields.encode(likes, forKey: .likes)
    if !(stars is Missing) { try fields.encode(stars, forKey: .stars) }
  }
}

/// Stands for the field in the build that does not have it.
private struct Missing: Codable, Equatable {}

private struct Build<Stars: Codable & Equatable & Sendable>: Equatable {
  var rows = Entities<Row<Stars>>()
  var settings: Row<Stars>
  var log: [Int] = []
}

private enum Change {
  case add(Int)
  case remove(Int)
  /// Row 0 is the settings.
  case like(Int)
  case star(Int)
  case log(Int)

  var slice: String {
    switch self {
    case .log: "log"
    case .like(0), .star(0): "settings"
    default: "rows"
    }
  }

  func apply<Stars>(to state: inout Build<Stars>) {
    func edit(_ id: Int, _ body: (inout Row<Stars>) -> Void) {
      if id == 0 { return body(&state.settings) }
      if var row = state.rows[id: id] {
        body(&row)
        state.rows[id: id] = row
      }
    }
    switch self {
    case .add(let id): state.rows.append(Row(id: id, stars: 0 as? Stars ?? state.settings.stars))
    case .remove(let id): state.rows.remove(id: id)
    case .like(let id): edit(id) { $0.likes += 1 }
    case .star(let id): edit(id) { $0.stars = ($0.stars as? Int).flatMap { $0 + 1 as? Stars } ?? $0.stars }
    case .log(let number): state.log.append(number)
    }
  }
}

@MainActor private protocol Running {
  var ids: [Int] { get }
  var account: String? { get }
  var clock: ManualClock { get }
  func make(_ change: Change, after seconds: Int?)
  func perform(_ request: String, account: String?) async throws(PersistenceError)
}

extension App: Running where State: AnyBuild {
  fileprivate var ids: [Int] { state.ids }
  fileprivate var account: String? { saved.account }

  fileprivate func make(_ change: Change, after seconds: Int?) {
    if let seconds { edit(after: seconds) { $0.apply(change) } } else { edit { $0.apply(change) } }
  }

  fileprivate func perform(_ request: String, account: String?) async throws(PersistenceError) {
    switch request {
    case "flush": try await saved.flush()
    case "load": try await saved.load()
    case "clear": try await saved.clear()
    case "clear all but settings": try await saved.clear { $0 != "settings" }
    case "switch": try await saved.switchAccount(to: account)
    case "log out": try await saved.logOut()
    case "wait": await idle()
    default: store.kill()
    }
    await clock.settle()
  }
}

private protocol AnyBuild {
  var ids: [Int] { get }
  mutating func apply(_ change: Change)
}

extension Build: AnyBuild {
  var ids: [Int] { rows.ids }
  mutating func apply(_ change: Change) { change.apply(to: &self) }
}

/// The model: an account has exactly the changes that were saved since each slice was last cleared, each made once, in the
/// order of the saves. A change is saved by the next flush, wait or switch, unless a kill or a clear comes first.
@MainActor private final class World {
  private struct Process {
    let app: any Running
    let isNewer: Bool
    var pending: [Change] = []
    /// The slices that another process has cleared since this one last looked.
    var cleared: Set<String> = []
    /// The list of accounts, as it last saw it.
    var list: List
  }

  private struct List: Equatable {
    var current: String?
    var all: [String] = []
  }

  private static let empty = Build(settings: Row(id: 0, stars: 0))
  private static let accounts: [String?] = [nil, "ada", "grace"]

  private var random: SeededRandom
  private let storages: [String?: any StateStorage]
  private var processes: [Process] = []
  private var saved: [String?: Build<Int>] = [:]
  private var list = List()

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
    storages = Dictionary(uniqueKeysWithValues: Self.accounts.map { ($0, makeStorage()) })
    processes = (0..<3).map { _ in launch() }
  }

  func step(_ number: Int) async throws {
    let index = Int.random(in: processes.indices, using: &random)
    let app = processes[index].app
    let account = app.account
    let row = ([0] + app.ids).randomElement(using: &random) ?? 0
    switch Int.random(in: 0..<32, using: &random) {
    case 0..<4: make(.add(number), in: index)
    case 4: if row != 0 { make(.remove(row), in: index) }
    case 5..<11: make(.like(row), in: index)
    case 11..<14: if processes[index].isNewer { make(.star(row), in: index) }
    case 14..<17: make(.log(number), in: index)
    case 17..<23: await save(index, by: "flush")
    case 23: await save(index, by: "wait")
    case 24, 25:
      try await app.perform("load", account: nil)
      noticeClears(in: index)
      guard processes[index].list != list else { break }
      if list.current != account { didSave(index, to: account) }
      processes[index].list = list
      try #require(app.account == list.current)
    case 26: try await clear(["rows", "settings", "log"], in: index, by: "clear")
    case 27: try await clear(["rows", "log"], in: index, by: "clear all but settings")
    case 28 where account != nil:
      try await clear(["rows", "settings", "log"], in: index, by: "log out")
      list = List(current: list.current == account ? nil : list.current, all: list.all.filter { $0 != account })
      processes[index].list = list
      try #require(app.account == nil)
    case 29:
      guard let other = Self.accounts.filter({ $0 != account }).randomElement(using: &random) else { return }
      app.make(.log(-number), after: 1)
      await save(index, by: "switch", to: other)
      list.current = other
      if let other, !list.all.contains(other) { list.all.append(other) }
      processes[index].list = list
      try #require(app.account == other)
    default:
      // The next launch may be an update or a downgrade.
      try await app.perform("kill", account: nil)
      processes[index] = launch()
      try #require(processes[index].app.account == list.current)
    }
    if number % 4 == 0 { try check() }
  }

  func check() throws {
    for (account, storage) in storages {
      let reader = makeApp(in: storage, stars: 0, accounts: nil)
      reader.store.kill()
      var found = reader.state
      var expected = saved[account] ?? Self.empty
      found.rows.sort { $0.id < $1.id }
      expected.rows.sort { $0.id < $1.id }
      try #require(reader.saved.loadError == nil && found == expected, "\(account ?? "nobody")")
    }
  }

  private func make(_ change: Change, in index: Int) {
    processes[index].app.make(change, after: nil)
    processes[index].pending.append(change)
  }

  private func save(_ index: Int, by request: String, to other: String? = nil) async {
    let account = processes[index].app.account
    // A wait saves only if there is something to save.
    if request == "wait" { make(.like(0), in: index) }
    do {
      try await processes[index].app.perform(request, account: other)
    } catch {
      #expect(error.cause == .cleared)
      await processes[index].app.clock.settle()
    }
    noticeClears(in: index)
    didSave(index, to: account)
  }

  /// A process that finds its account logged out of saves nothing, and follows the list.
  private func didSave(_ index: Int, to account: String?) {
    let pending = exchange(&processes[index].pending, with: [])
    guard account.map(list.all.contains) != false else {
      processes[index].list = list
      return
    }
    for change in pending { saved[account, default: Self.empty].apply(change) }
  }

  private func noticeClears(in index: Int) {
    let cleared = exchange(&processes[index].cleared, with: [])
    processes[index].pending.removeAll { cleared.contains($0.slice) }
  }

  private func clear(_ slices: Set<String>, in index: Int, by request: String) async throws {
    let app = processes[index].app
    let account = app.account
    app.make(.log(-1), after: 1)
    try await app.perform(request, account: nil)
    for other in processes.indices where other != index && processes[other].app.account == account {
      processes[other].cleared.formUnion(slices)
    }
    processes[index].cleared.subtract(slices)
    processes[index].pending.removeAll { slices.contains($0.slice) }
    saved[account] = slices.contains("settings") ? nil : saved[account].map { Build(settings: $0.settings) }
  }

  private func launch() -> Process {
    func running<Stars: Codable & Equatable & Sendable>(with stars: Stars) -> any Running {
      let accounts = Accounts<Build<Stars>> { [storages] in storages[$0] ?? MemoryStorage() }
      return makeApp(in: storages[nil] ?? MemoryStorage(), stars: stars, accounts: accounts)
    }
    let isNewer = Bool.random(using: &random)
    return Process(app: isNewer ? running(with: 0) : running(with: Missing()), isNewer: isNewer, list: list)
  }

  private func makeApp<Stars>(in storage: any StateStorage, stars: Stars, accounts: Accounts<Build<Stars>>?)
    -> App<Build<Stars>>
  {
    let rows = SavedSlice<Build<Stars>>.at(\.rows).withDefaults(from: Row(id: 0, stars: stars))
    return App(
      storage, state: Build(settings: Row(id: 0, stars: stars)),
      slices: ["rows": rows, "settings": .at(\.settings), "log": .at(\.log)], accounts: accounts)
  }
}

@Suite(.onEachStorage) @MainActor struct StorageModelTests {
  private nonisolated static let seedCount =
    ProcessInfo.processInfo.environment["MODEL_SEEDS"].flatMap(UInt64.init) ?? 6

  @Test(arguments: 0..<seedCount) func writersClearsSwitchesUpdatesAndKillsMatchAModel(seed: UInt64) async throws {
    let world = World(seed: seed)
    for number in 1...400 { try await world.step(number) }
    try world.check()
  }
}
