/// Fetches values by key, and caches them. Screens that watch a key share one request.
///
///     let profiles = Query(in: store, staleAfter: .seconds(60)) { (id: User.ID) in try await api.profile(id) }
///     let profile = profiles.watch(id, in: router.lifetime)
///
/// A stale key is fetched when it gains a watcher, and for its watchers on reconnecting or returning to the front. An older
/// reply never overwrites a newer one. Everything is dropped when the user or the account changes.
@MainActor public final class Query<Key: Hashable, Value> {
  typealias Entry = QueryEntry<Key, Value>

  /// Where the values are, if they are not in the entries.
  struct Storage {
    let value: @MainActor (Key) -> CurrentValue<Value?>
    let set: @MainActor (Value, Key) -> Void
  }

  let lifetime: Lifetime
  let site: CallSite
  let fetch: @MainActor (Key) async throws -> Value?
  let storage: Storage?
  let limit: Int
  var entries: [Key: Entry] = [:]
  var unwatched: UnwatchedEntries<Key, Value> = UnwatchedEntries()
  var isExpiryDue: Bool = false
  var entryCount: Int = 0
  private let staleAfter: Duration

  /// Makes a query that keeps its values in memory.
  ///
  /// - Parameters:
  ///   - store: Says who is signed in. An expired token is renewed as its outbox says.
  ///   - staleAfter: For how long a value needs no request.
  ///   - limit: How many unwatched keys are kept. Each is dropped after five minutes, or `staleAfter` if that is longer.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - fetch: Gets one value.
  public convenience init<State>(
    in store: Store<State>, staleAfter: Duration = .seconds(60), limit: Int = 1_000, fileID: StaticString = #fileID,
    line: UInt = #line, fetch: @escaping @MainActor (Key) async throws -> Value
  ) {
    let session = store.session
    self.init(session, storage: nil, staleAfter: staleAfter, limit: limit, at: CallSite(fileID, line)) { key in
      try await session.read { try await fetch(key) }
    }
  }

  /// Makes a query of rows by id, which keeps them in the store. They show edits and pending changes, and can be saved.
  ///
  /// A row that is there already shows at once, and is fetched again. `fetch` returns `nil` for one that the server lacks.
  public convenience init(
    cache: RowCache<Value>, staleAfter: Duration = .seconds(60), fileID: StaticString = #fileID, line: UInt = #line,
    fetch: @escaping @MainActor (Key) async throws -> Value?
  ) where Value: Identifiable & Equatable, Key == Value.ID {
    let list = cache.list
    let storage = Storage {
      list.outbox?.row($0) ?? list.shown.select(id: $0)
    } set: { row, _ in
      cache.write("set a row") { $0.upsert(row) }
    }
    self.init(cache.session, storage: storage, staleAfter: staleAfter, limit: 1_000, at: CallSite(fileID, line)) {
      key in
      let id = list.outbox?.currentID(key) ?? key
      // The server cannot know a row that is yet to be sent.
      if list.shown.untrackedValue.contains(id: id), !list.confirmed.untrackedValue.contains(id: id) { return nil }
      _ = try await cache.load({ try await fetch(id) }, rows: { [(id, $0)] })
      return nil
    }
    cache.hold(in: lifetime) { [weak self] in self?.entries[$0]?.isWatched == true }
    list.outbox?.doubtCount.skip(1).subscribe(in: lifetime) { [weak self] _ in self?.invalidateAll() }
  }

  private init(
    _ session: ServerSession, storage: Storage?, staleAfter: Duration, limit: Int, at site: CallSite,
    fetch: @escaping @MainActor (Key) async throws -> Value?
  ) {
    lifetime = Lifetime(clock: session.clock)
    self.storage = storage
    self.staleAfter = staleAfter.clamped
    self.limit = limit
    self.site = site
    self.fetch = fetch

    var login = session.login
    session.changes.subscribe(in: lifetime) { [weak self] in
      let old = exchange(&login, with: session.login)
      self?.dropAll(fetchingAgain: login.begins(after: old), keepsCallers: login.isSignedIn && !old.isSignedIn)
    }
    session.resets.subscribe(in: lifetime) { [weak self] in self?.invalidateAll() }
    session.clock.device.onReturn(in: lifetime) { [weak self] hasReconnected in
      guard let self else { return }
      // A request from before a new connection is likely to fail.
      for entry in watchedEntries where entry.work == nil ? isStale(entry) : hasReconnected { start(entry) }
    }
  }

  /// Returns the result for `key`, and keeps it up to date until `lifetime` ends.
  ///
  /// Asking again with the same lifetime starts nothing, so a row's getter may call it. When the last watcher leaves, a
  /// request under way is cancelled.
  public func watch(_ key: Key, in lifetime: Lifetime) -> CurrentValue<QueryResult<Value>> {
    let watched = entries[key].flatMap { $0.watchers.contains(ObjectIdentifier(lifetime.scope)) ? $0 : nil }
    let entry = watched ?? watchEntry(for: key, in: lifetime.scope)
    if watched == nil, entry.work == nil, isStale(entry), !lifetime.isEnded { withoutTracking { start(entry) } }
    guard let storage else { return entry.result.readOnly }
    return combineLatest(entry.result, storage.value(key)).map {
      QueryResult($1, isLoading: $0.isLoading, error: $0.error)
    }
  }

  /// Returns the value, after a request if it is stale. It is `nil` only for a row that is not in the cache.
  ///
  /// - Throws: The request's error, or `CancellationError` if the caller is cancelled or the account ends.
  public func value(for key: Key) async throws -> Value? {
    let wait = lifetime.child()
    defer { wait.end() }
    let result = watch(key, in: wait)
    if let entry = entries[key], entry.work != nil {
      let answer = Promise<Result<Void, any Error>>()
      entry.callers.append(answer)
      try await (answer.value(isOpenEnded: false) ?? .failure(CancellationError())).get()
    }
    return result.untrackedValue.value
  }

  /// Fetches the value as the server has it after this call, and returns when that is done. It is for pull to refresh.
  public func refresh(_ key: Key) async throws {
    invalidate(key)
    _ = try await value(for: key)
  }

  /// Makes a key stale. If it is watched it is fetched again, and a request under way is abandoned.
  public func invalidate(_ key: Key) {
    guard let entry = entries[key] else { return }
    entry.fetchTime = nil
    if entry.isWatched { start(entry) }
  }

  /// Invalidates every key.
  public func invalidateAll() {
    for entry in entries.values { entry.fetchTime = nil }
    for entry in watchedEntries { start(entry) }
  }

  /// Stores a value that a write has returned. A request under way is abandoned, since it may be older.
  public func set(_ value: Value, for key: Key) {
    let scope = lifetime.scope.child()
    let entry = watchEntry(for: key, in: scope)
    entry.work?.cancel()
    storage?.set(value, key)
    finish(entry, with: .success(storage == nil ? value : nil))
    scope.end()
  }

  var keepingTime: Duration { max(staleAfter, .seconds(300)) }

  private func isStale(_ entry: Entry) -> Bool {
    // A cache may have evicted the row since.
    guard let time = entry.fetchTime, storage == nil || storage?.value(entry.key).untrackedValue != nil else {
      return true
    }
    return lifetime.clock.now - time >= staleAfter
  }
}
