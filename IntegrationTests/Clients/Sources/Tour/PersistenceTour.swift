import Foundation
import ReMVVMSQLite

// Plain model and route types: neither `Sendable` nor isolated by hand.
private struct Reader: Codable, Equatable {
  var name: String
}

private struct Loan: Codable, Equatable, Identifiable {
  let id: Int
}

private final class Note: Codable, Equatable {
  var text = ""

  func encode(to encoder: any Encoder) throws {
    MainActor.preconditionIsolated()
    try ["text": text].encode(to: encoder)
  }

  static func == (left: Note, right: Note) -> Bool { left.text == right.text }
}

private struct Library {
  var reader: Reader?
  var loans = Entities<Loan>()
  var notes: [Note] = []
  var visits = 0
}

private struct Borrow: StoreAction { let id: Int }

private enum BorrowReducer: InPlaceReducer {
  static func reduce(into state: inout Library, with action: Borrow) {
    state.loans.append(Loan(id: action.id))
    state.notes.append(Note())
    state.visits += 1
  }
}

private struct ShelfRoute: Route, Codable {}
private struct BookRoute: Route, Codable { let id: Int }

@MainActor private func launch(from storage: MemoryStorage) -> (Persistence<Library>, Store<Library>, Navigator) {
  let saved = Persistence<Library>(
    in: storage,
    slices: ["reader": .at(\.reader), "loans": .at(\.loans), "notes": .at(\.notes), "visits": .at(\.visits)],
    migrations: [
      2: { values in
        guard let name = try values.value("reader", as: String.self) else { return }
        try values.set("reader", to: Reader(name: name))
      }
    ]
  ) { preconditionFailure("\($0)") }
  let store = Store(with: Library(), reducer: BorrowReducer.any, persistence: saved)
  precondition(saved.loadError == nil)

  let routes = Routes()
  routes.screen(ShelfRoute.self) { _ in "Shelf" }
  routes.screen(BookRoute.self) { "Book \($0.route.id)" }
  let navigator = Navigator(store: store, routes: routes, showing: .stack(ShelfRoute()))
  saved.attach(navigator, routes: ["shelf": ShelfRoute.self, "book": BookRoute.self])
  return (saved, store, navigator)
}

@MainActor func persistenceTour() async {
  let old = #"{"format":"remvvm-state","formatVersion":1,"schemaVersion":1,"slices":{"reader":"Ada"}}"#
  let storage = MemoryStorage(Data(old.utf8))
  do {
    let (saved, store, navigator) = launch(from: storage)
    store.dispatch(action: Borrow(id: 7))
    navigator.top.router.push(BookRoute(id: 7))
    try await saved.flush()

    let (again, restored, window) = launch(from: storage)
    precondition(restored.state.reader == Reader(name: "Ada") && restored.state.loans.map(\.id) == [7])
    precondition(restored.state.notes.count == 1 && restored.state.visits == 1)
    precondition(window.top.viewModel as? String == "Book 7")

    try await again.clear()
    precondition(restored.state.loans.isEmpty && launch(from: storage).1.state.reader == nil)
    try await databaseTour()
    try await accountsTour()
  } catch {
    preconditionFailure("\(error)")
  }
}

@MainActor private func databaseTour() async throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: "tour-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  func launch() -> (Persistence<Library>, Store<Library>) {
    let saved = Persistence<Library>(
      in: SQLiteStorage(folder.appending(path: "library.sqlite")),
      slices: ["loans": .at(\.loans).withDefaults(from: Loan(id: 0)), "notes": .at(\.notes)]
    ) { preconditionFailure("\($0)") }
    return (saved, Store(with: Library(), reducer: BorrowReducer.any, loading: saved))
  }
  let apps = [launch(), launch()]
  for (saved, _) in apps { try await saved.load(ifDamaged: .keepReadableSlices) }
  for (id, (saved, store)) in apps.enumerated() {
    store.dispatch(action: Borrow(id: id))
    try await saved.flush()
  }
  try await apps[0].0.load()
  precondition(apps[0].1.state.loans.map(\.id) == [0, 1])
}

@MainActor private func accountsTour() async throws {
  let storages = ["ada": MemoryStorage(), "grace": MemoryStorage()]
  let saved = Persistence<Library>(
    in: MemoryStorage(), accounts: Accounts(startingWith: "ada", sharing: \.visits) { storages[$0] ?? MemoryStorage() },
    slices: ["loans": .at(\.loans)]
  ) { preconditionFailure("\($0)") }
  let store = Store(with: Library(), reducer: BorrowReducer.any, loading: saved)
  store.dispatch(action: Borrow(id: 7))
  try await saved.switchAccount(to: "grace")
  precondition(store.state.loans.isEmpty)
  try await saved.logOut()
  try await saved.switchAccount(to: "ada")
  precondition(store.state.loans.map(\.id) == [7] && saved.signedInAccounts == ["ada"])
}
