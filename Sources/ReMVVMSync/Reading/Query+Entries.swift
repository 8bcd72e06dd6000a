// Invariants:
//
// - An entry is in `unwatched` exactly while it has no watcher. Then it has no request. A caller of `value` is a watcher.
// - Its result is loading exactly while it has `work`, and only that work may finish it.
extension Query {
  var watchedEntries: [Entry] { entries.values.filter(\.isWatched).sorted { $0.number < $1.number } }

  func watchEntry(for key: Key, in scope: Scope) -> Entry {
    let entry = entries[key] ?? addEntry(for: key)
    if !entry.isWatched { unwatched.remove(entry) }
    let watcher = ObjectIdentifier(scope)
    entry.watchers.insert(watcher)
    scope.child { [self] in release(entry, from: watcher) }
    return entry
  }

  func start(_ entry: Entry) {
    entry.work?.cancel()
    // The request is the query's own, and of the present, whichever action has led to it.
    entry.work = Origin.with(nil) {
      lifetime.run(fileID: site.fileID, line: site.line) { [fetch, key = entry.key] in
        try await fetch(key)
      } then: { [weak self] in
        self?.finish(entry, with: .success($0))
      } catch: { [weak self] in
        self?.finish(entry, with: .failure($0))
      }
    }
    entry.work?.isExpendable = true
    entry.update { $0.isLoading = true }
  }

  func finish(_ entry: Entry, with outcome: Result<Value?, any Error>) {
    entry.work = nil
    for caller in exchange(&entry.callers, with: []) { caller.fulfil(outcome.map { _ in }) }
    switch outcome {
    case .success(let value):
      entry.fetchTime = lifetime.clock.now
      entry.result.value = QueryResult(value)
    case .failure(let error):
      entry.fetchTime = nil
      entry.update { $0 = QueryResult($0.value, error: error) }
    }
  }

  /// - Parameter keepsCallers: For a login, which may only be the load telling who was signed in all along.
  func dropAll(fetchingAgain: Bool, keepsCallers: Bool) {
    while let entry = unwatched.oldest { drop(entry) }
    for entry in watchedEntries {
      entry.work.take()?.cancel()
      entry.fetchTime = nil
      if !keepsCallers {
        for caller in exchange(&entry.callers, with: []) { caller.fulfil(.failure(CancellationError())) }
      }
      entry.result.value = QueryResult(isLoading: fetchingAgain, error: fetchingAgain ? nil : CancellationError())
      if fetchingAgain, entry.isWatched { start(entry) }
    }
  }

  private func addEntry(for key: Key) -> Entry {
    entryCount += 1
    let entry = Entry(key: key, number: entryCount)
    entries[key] = entry
    unwatched.append(entry)
    return entry
  }

  private func release(_ entry: Entry, from watcher: ObjectIdentifier) {
    entry.watchers.remove(watcher)
    guard !entry.isWatched else { return }
    entry.releaseTime = lifetime.clock.now
    unwatched.append(entry)
    expire()
    guard let work = entry.work.take() else { return }
    work.cancel()
    entry.callers = []
    entry.update { $0.isLoading = false }
  }

  private func expire() {
    let now = lifetime.clock.now
    while let oldest = unwatched.oldest, unwatched.count > limit || now - oldest.releaseTime >= keepingTime {
      drop(oldest)
    }
    guard let oldest = unwatched.oldest, !exchange(&isExpiryDue, with: true) else { return }
    lifetime.scope.schedule(at: oldest.releaseTime + keepingTime, kind: .endless) { [weak self] in
      self?.isExpiryDue = false
      self?.expire()
    }
  }

  private func drop(_ entry: Entry) {
    unwatched.remove(entry)
    entries[entry.key] = nil
  }
}

/// What a ``Query`` knows of one key.
@MainActor final class QueryEntry<Key, Value> {
  let key: Key
  /// So that no order is left to hashing.
  let number: Int
  let result: ValueSignal<QueryResult<Value>> = ValueSignal(QueryResult())
  var work: Work?
  var callers: [Promise<Result<Void, any Error>>] = []
  /// `nil` if it is stale whatever the time.
  var fetchTime: Duration?
  /// Their scopes.
  var watchers: Set<ObjectIdentifier> = []
  var releaseTime: Duration = .zero
  fileprivate weak var older: QueryEntry?
  fileprivate weak var newer: QueryEntry?

  init(key: Key, number: Int) {
    self.key = key
    self.number = number
  }

  var isWatched: Bool { !watchers.isEmpty }

  func update(_ edit: (inout QueryResult<Value>) -> Void) {
    var changed = withoutTracking { result.value }
    edit(&changed)
    result.value = changed
  }
}

/// A linked list, in the order in which the entries were released. The query's dictionary retains them.
@MainActor struct UnwatchedEntries<Key, Value> {
  private(set) var oldest: QueryEntry<Key, Value>?
  private(set) var count: Int = 0
  private var newest: QueryEntry<Key, Value>?

  mutating func append(_ entry: QueryEntry<Key, Value>) {
    entry.older = newest
    newest?.newer = entry
    newest = entry
    oldest = oldest ?? entry
    count += 1
  }

  mutating func remove(_ entry: QueryEntry<Key, Value>) {
    if entry === oldest { oldest = entry.newer }
    if entry === newest { newest = entry.older }
    entry.older?.newer = entry.newer
    entry.newer?.older = entry.older
    (entry.older, entry.newer) = (nil, nil)
    count -= 1
  }
}
