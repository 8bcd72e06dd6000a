import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import TestSupport
import Testing

struct User: Codable, Equatable {
  var name: String
}

struct AppState: Equatable {
  var user: User?
  var favourites: [String] = []
  var count = 0
  var unsaved = 0
}

struct Note: Identifiable, Codable, Equatable {
  let id: Int
  var text = ""
}

struct Notebook: Equatable {
  var notes: Entities<Note> = []
  var title = ""

  var ids: [Int] { notes.map(\.id) }
}

struct Edit<State>: StoreAction {
  let apply: (inout State) -> Void
}

enum EditReducer<State>: InPlaceReducer {
  static func reduce(into state: inout State, with action: Edit<State>) { action.apply(&state) }
}

typealias Migrations = [Int: @MainActor (inout SavedValues) throws -> Void]

/// One launch of an app.
@MainActor struct App<State> {
  let clock = ManualClock()
  let errors = Log<PersistenceError>()
  let saved: Persistence<State>
  let store: Store<State>

  /// Unless it `loadsInBackground`, it has loaded when this returns.
  init(
    _ storage: any StateStorage, state: State, slices: [String: SavedSlice<State>], migrations: Migrations = [:],
    loadsInBackground: Bool = false, reducers: [AnyReducer<State>] = [], middleware: [any AnyMiddleware] = [],
    accounts: Accounts<State>? = nil
  ) {
    saved = Persistence(
      in: storage, accounts: accounts, slices: slices, migrations: migrations, delay: .seconds(1),
      maximumDelay: .seconds(5),
      onError: errors.add)
    let reducer = AnyReducer(with: [EditReducer<State>.any] + reducers)
    store =
      loadsInBackground
      ? Store(with: state, reducer: reducer, middleware: middleware, clock: clock, loading: saved)
      : Store(with: state, reducer: reducer, middleware: middleware, clock: clock, persistence: saved)
  }

  init(
    _ storage: any StateStorage, migrations: Migrations = [:], loadsInBackground: Bool = false,
    middleware: [any AnyMiddleware] = [], accounts: Accounts<AppState>? = nil
  ) where State == AppState {
    self.init(
      storage, state: AppState(),
      slices: [
        "user": .at(\.user), "favourites": .at(\.favourites), "count": .at(\.count),
      ], migrations: migrations, loadsInBackground: loadsInBackground, middleware: middleware, accounts: accounts)
  }

  init(notesIn storage: any StateStorage, migrations: Migrations = [:], loadsInBackground: Bool = false)
  where State == Notebook {
    self.init(
      storage, state: Notebook(), slices: ["notes": .at(\.notes), "title": .at(\.title)], migrations: migrations,
      loadsInBackground: loadsInBackground)
  }

  var state: State { store.state }

  func edit(_ apply: @escaping (inout State) -> Void) {
    store.dispatch(action: Edit(apply: apply))
  }

  func save(_ apply: @escaping (inout State) -> Void) async throws(PersistenceError) {
    edit(apply)
    try await saved.flush()
  }

  /// Starts work in the store that makes an edit after a while.
  func edit(after seconds: Int, _ apply: @escaping (inout State) -> Void) {
    store.dispatcher.run { [clock] in
      try await clock.sleep(for: .seconds(seconds))
      return Edit(apply: apply)
    }
  }

  func clearWithoutWaiting() { saved.clear() }

  /// Lets every delay pass.
  func idle() async {
    await clock.advance(by: .seconds(60))
  }
}

func file(_ slices: String, schema: Int = 1, format: Int = 1) -> Data {
  Data(#"{"format":"remvvm-state","formatVersion":\#(format),"schemaVersion":\#(schema),"slices":{\#(slices)}}"#.utf8)
}

func fixture(_ name: String) throws -> Data {
  try Data(contentsOf: URL(fileURLWithPath: "Fixtures/\(name)", relativeTo: URL(fileURLWithPath: #filePath)))
}

func versionOneFile() throws -> Data { try fixture("version-1.json") }

extension StateStorage {
  var data: Data? {
    do { return try read() } catch { Issue.record(error) }
    return nil
  }

  var text: String { String(decoding: data ?? Data(), as: UTF8.self) }
}
