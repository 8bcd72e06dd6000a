/// A list in the store that pagers and queries put a server's rows in, so that an edit shows wherever its row does.
///
///     let cache = RowCache(\.messages, in: outbox)
///
/// Make one for each list, at launch. Save the list like any other, and its rows show before they are fetched again.
///
/// A reply never overwrites what an action or another reply has written since it was asked for. Past its limit, the cache
/// removes the rows that have been there longest, other than those which a query or a pager shows, a timeline began
/// with, or a change is pending for.
@MainActor public final class RowCache<Row: Identifiable & Equatable> {
  let list: any StoredList<Row>
  let session: ServerSession
  let site: CallSite

  private let lifetime: Lifetime
  private let limit: Int
  /// How many rows the last sweep left.
  private var keptCount: Int = 0
  private var isSweepDue: Bool = false
  private var holds: [ObjectIdentifier: @MainActor (Row.ID) -> Bool] = [:]

  /// Makes a cache of a plain list. It is emptied when its user signs out.
  public convenience init<State>(
    _ rows: WritableKeyPath<State, Entities<Row>>, in store: Store<State>, limit: Int = 5_000,
    fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let list = StateList(store, confirmed: rows, shown: store.select(rows))
    self.init(list, in: store, limit: limit, at: CallSite(fileID, line))
    var login = session.login
    session.changes.subscribe(in: store.lifetime) { [self] in
      guard exchange(&login, with: session.login).isSignedIn, !session.hasAccounts else { return }
      write("signed out") { $0.removeAll() }
    }
  }

  /// Makes a cache of a list in an outbox's value. Rows go in as confirmed, and are shown with the pending changes.
  ///
  /// With `includingRefused`, its pagers show the refused changes too, so that a failed message keeps its place.
  public convenience init<State, Value>(
    _ rows: WritableKeyPath<Value, Entities<Row>>, in outbox: Outbox<State, Value>, includingRefused: Bool = false,
    limit: Int = 5_000,
    fileID: StaticString = #fileID, line: UInt = #line
  ) where Row.ID: Codable {
    guard let store = outbox.store else { preconditionFailure("The outbox's store has been released.") }
    let list = StateList(store, synced: outbox.keyPath, rows: rows, includingRefused: includingRefused)
    self.init(list, in: store, limit: limit, at: CallSite(fileID, line))
  }

  private init<State>(_ list: StateList<State, Row>, in store: Store<State>, limit: Int, at site: CallSite) {
    self.list = list
    self.limit = limit
    self.site = site
    session = store.session
    lifetime = store.lifetime
    list.confirmed.select(\.count).subscribe(in: store.lifetime) { [self] in didChange(count: $0) }
  }

  /// Keeps the rows for which `isHeld` is true, until `lifetime` ends.
  func hold(in lifetime: Lifetime, _ isHeld: @escaping @MainActor (Row.ID) -> Bool) {
    let scope = lifetime.scope.child()
    holds[ObjectIdentifier(scope)] = isHeld
    scope.child { [self] in holds[ObjectIdentifier(scope)] = nil }
  }

  func write(_ step: String, _ edit: @escaping (inout Entities<Row>) -> Void) { list.write(step, at: site, edit) }

  func remove(_ ids: [Row.ID]) {
    if !ids.isEmpty { write("removed \(ids.count) rows") { for id in ids { $0.remove(id: id) } } }
  }

  /// Makes a request, and puts its rows in the store.
  ///
  /// A reply may or may not include a write that overlapped it. If that matters to its rows, it is asked for again. The
  /// third time the write wins, so that a busy row cannot keep a list from loading.
  func load<Reply>(
    _ request: @MainActor () async throws -> Reply, rows: (Reply) -> FetchedRows<Row>
  ) async throws -> Reply {
    try await session.waitForLoad()
    var attemptsLeft = 3
    while true {
      attemptsLeft -= 1
      let overlap = Lifetime(clock: session.clock)
      defer { overlap.end() }
      let amend = list.recordWrites(in: overlap)
      let reply = try await session.read {
        let reply = try await request()
        await session.waitForAnswers()
        return reply
      }
      let fresh = rows(reply)
      let unsure = list.unsureIDs(in: fresh)
      let stored = list.confirmed.untrackedValue
      let amended = amend(fresh).map { (id: $0, row: unsure.contains($0) ? stored[id: $0] ?? $1 : $1) }
      if attemptsLeft > 0, !unsure.isEmpty || !zip(fresh, amended).allSatisfy({ isUnchanged($0.row, $1.row) }) {
        continue
      }
      write("loaded \(fresh.count) rows") { $0.set(amended) }
      return reply
    }
  }

  /// It leaves a tenth free, so that a row costs a constant time, amortised.
  private func didChange(count: Int) {
    keptCount = min(keptCount, count)
    guard count > max(limit, keptCount + limit / 10), !exchange(&isSweepDue, with: true) else { return }
    // On a later turn, when the rows that have just come in have reached their pager.
    lifetime.scope.schedule(at: session.clock.now) { [self] in sweep() }
  }

  private func sweep() {
    isSweepDue = false
    let count = list.confirmed.untrackedValue.count
    let unused = list.settledRows { row in !holds.values.contains { $0(row.id) } }
    let ids = Array(unused.map(\.id).prefix(max(count - limit + limit / 10, 0)))
    keptCount = count - ids.count
    remove(ids)
  }
}

extension Entities {
  mutating func set(_ rows: FetchedRows<Element>) {
    for (id, row) in rows {
      if let row { upsert(row) } else { remove(id: id) }
    }
  }
}
