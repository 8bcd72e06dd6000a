import Foundation
import ReMVVMSQLite

/// A process that has just started, whose state is a list in SQLite.
@MainActor struct MailApp<Row: Identifiable & Codable & Equatable & Sendable> {
  private struct Edit: StoreAction {
    let change: @Sendable (inout Entities<Row>) -> Void
  }

  let file: ScratchFile
  let saved: Persistence<Entities<Row>>
  let store: Store<Entities<Row>>

  init(_ file: ScratchFile, slice: SavedSlice<Entities<Row>> = .at(\.self)) {
    self.file = file
    saved = Persistence(in: SQLiteStorage(file.url), slices: ["mail": slice]) { print($0) }
    store = Store(
      with: [], reducer: AnyReducer { (rows: inout Entities<Row>, edit: Edit) in edit.change(&rows) }, loading: saved)
  }

  @discardableResult func loaded() -> MailApp {
    _ = waitFor { try await saved.load() }
    return self
  }

  /// Returns whether it was saved.
  @discardableResult func save(_ change: @escaping @Sendable (inout Entities<Row>) -> Void) -> Bool {
    store.dispatch(action: Edit(change: change))
    return waitFor { try await saved.flush() } != nil
  }

  func quit() {
    _ = waitFor { try await saved.flush() }
    store.lifetime.end()
  }
}

extension MailApp<Mail> {
  /// A database with that many messages, which remembers the inbox.
  static func file(count: Int) -> ScratchFile {
    let app = MailApp(ScratchFile()).loaded()
    app.save { $0 = Entities(Mail.list(0..<count)) }
    let inbox = app.inbox()
    wait { !inbox.rows.isBuilding && !inbox.unread.isBuilding }
    app.quit()
    return app.file
  }

  func inbox() -> (rows: CurrentValue<Entities<Mail>>, unread: CurrentValue<Int>) {
    let inbox = store.select(\.self).inBackground().filterRows { $0.folder == 0 }
    let unread = inbox.inBackground().countRows { $0.isRead }.select { $0[false] ?? 0 }
    return (
      store.remember(inbox.inBackground().sortRows { $0.date > $1.date }, as: "inbox", in: store.lifetime),
      store.remember(unread, as: "unread", in: store.lifetime)
    )
  }
}

/// Runs the main run loop until an observable condition holds.
@MainActor func wait(until condition: @escaping @MainActor () -> Bool) {
  _ = waitFor { await arrival(of: condition) }
}

@MainActor func arrival(of condition: @escaping @MainActor () -> Bool) async {
  let lifetime = Lifetime()
  await withCheckedContinuation { caller in
    lifetime.onEnd { caller.resume() }
    CurrentValue(observing: condition).subscribe(in: lifetime) { if $0 { lifetime.end() } }
  }
}
