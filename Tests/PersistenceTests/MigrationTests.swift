import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct MigrationTests {
  let ran = Log<Int>()

  func steps(_ versions: Int...) -> Migrations {
    var steps: Migrations = [:]
    for version in versions {
      steps[version] = { values in
        ran.add(version)
        try values.set("count", to: (values.value("count", as: Int.self) ?? 0) * 10 + version)
      }
    }
    return steps
  }

  @Test func migrationsRunInOrderOnce() async {
    let storage = makeStorage(file(#""count":2"#, schema: 2))
    await App(storage, migrations: steps(2, 3, 4, 5)).idle()
    #expect(App(storage, migrations: steps(2, 3, 4, 5)).state.count == 2345)
    #expect(ran.values == [3, 4, 5])
  }

  @Test func migrationsNeverRunOnAFreshInstall() async throws {
    let storage = makeStorage()
    try await App(storage, migrations: steps(2, 3)).save { $0.count = 1 }
    #expect(App(storage, migrations: steps(2, 3)).state.count == 1)
    #expect(ran.values.isEmpty)
  }

  @Test func aGapInTheChainIsAnError() {
    let error = App(makeStorage(file(#""count":1"#)), migrations: steps(2, 4)).saved.loadError
    #expect(error?.cause == .migration)
    #expect(error?.description.contains("migration to version 3 is missing") == true)
    #expect(ran.values.isEmpty)
  }

  @Test func aMigrationCanRenameAndReshapeASlice() async throws {
    let storage = makeStorage(file(#""name":"Ada""#))
    let app = App(
      storage,
      migrations: [
        2: { values in
          try values.set("user", to: values.value("name", as: String.self).map(User.init))
          values.remove("name")
        }
      ])
    try await app.saved.flush()
    #expect(app.state.user == User(name: "Ada"))
    #expect(!storage.text.contains(#""name":"Ada","#) && storage.text.contains(#""schemaVersion":2"#))
  }

  @Test func aFailedMigrationChangesNothing() async {
    let broken: [Migrations] = [[2: { _ in throw Oops() }], [2: { try $0.set("user", to: 1) }]]
    for migrations in broken {
      let storage = ProbeStorage(file(#""count":1"#))
      let app = App(storage, migrations: migrations)
      await app.idle()
      #expect(app.saved.loadError?.cause == .migration)
      #expect(app.state == AppState() && storage.controls.writes == 0)
    }
  }

  @Test func aMigrationThatCanNeverRunIsMisuse() {
    #expect(misuse { _ = App(makeStorage(), migrations: steps(1)) }.first?.problem.contains("never run") == true)
  }

  @Test func numbersSurviveALoadAMigrationAndASaveExactly() async throws {
    struct Numbers: Codable, Equatable {
      var signed: [Int64] = []
      var unsigned: [UInt64] = []
      var doubles: [Double] = []
      var decimals: [Decimal] = []
    }
    var random = SeededRandom(seed: 1)
    var numbers = Numbers(
      signed: [.min, .max, 0, 1 << 53 + 1, 1_234_567_890_123_456_800], unsigned: [.max],
      doubles: [
        -0.0, 0.1, 1e23, 1e127, 1e-128, 1e165, .greatestFiniteMagnitude, .leastNonzeroMagnitude, .infinity, .nan,
      ],
      decimals: [try #require(Decimal(string: "1.0000000000000000000000000001"))])
    for _ in 0..<1000 {
      numbers.signed.append(Int64(truncatingIfNeeded: random.next()))
      numbers.unsigned.append(random.next())
      numbers.doubles += [Double(bitPattern: random.next()), .random(in: -1e6...1e6, using: &random)].filter(\.isFinite)
    }
    let storage = makeStorage()
    try await App(storage, state: Numbers(), slices: ["a": .at(\.self), "b": .at(\.self)]).save { $0 = numbers }

    // "a" passes through unregistered and untouched, and "b" through a migration.
    let migrations: Migrations = [2: { try $0.set("c", to: $0.value("b", as: Numbers.self)) }]
    try await App(storage, migrations: migrations).saved.flush()
    for name in ["a", "c"] {
      let found = App(storage, state: Numbers(), slices: [name: .at(\.self)], migrations: migrations).state
      #expect(
        found.signed == numbers.signed && found.unsigned == numbers.unsigned && found.decimals == numbers.decimals)
      #expect(found.doubles.map(\.bitPattern) == numbers.doubles.map(\.bitPattern))
    }
  }
}
