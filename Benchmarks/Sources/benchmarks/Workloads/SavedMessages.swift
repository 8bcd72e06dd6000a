import ReMVVMSQLite

/// An app that has just started, with a store whose messages are saved in SQLite.
@MainActor struct Launch {
  let file: ScratchFile
  let saved: Persistence<Entities<Message>>
  let store: Store<Entities<Message>>

  init(_ file: ScratchFile, rows: Entities<Message> = []) {
    self.file = file
    saved = Persistence(in: SQLiteStorage(file.url), slices: ["messages": .at(\.self)]) { print($0) }
    store = Store(with: rows, reducer: Flag.any, loading: saved)
  }

  func loaded() async throws -> Launch {
    try await saved.load()
    return self
  }
}

struct Flag: StoreAction, InPlaceReducer {
  let id: Int

  static func reduce(into rows: inout Entities<Message>, with action: Flag) { rows[id: action.id]?.isFlagged.toggle() }
}

extension Workload {
  static func filledDatabase(count: Int) -> ScratchFile {
    let file = ScratchFile()
    _ = waitFor {
      let app = try await Launch(file, rows: Entities(Message.list(count))).loaded()
      app.store.dispatch(action: Flag(id: 0))
      try await app.saved.flush()
    }
    return file
  }
}
