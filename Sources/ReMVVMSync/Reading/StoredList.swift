/// The rows of a reply. A `nil` row is one that the server does not have.
typealias FetchedRows<Row: Identifiable> = [(id: Row.ID, row: Row?)]

/// The list of a ``RowCache``, whatever the state that it is in.
@MainActor protocol StoredList<Row> {
  associatedtype Row: Identifiable & Equatable

  var confirmed: CurrentValue<Entities<Row>> { get }
  /// With the pending changes.
  var shown: CurrentValue<Entities<Row>> { get }
  var outbox: OutboxView<Row>? { get }

  func write(_ step: String, at site: CallSite, _ edit: @escaping (inout Entities<Row>) -> Void)
  /// Returns a function that gives what a reply's rows would be by now, had it come when this was called.
  func recordWrites(in lifetime: Lifetime) -> (FetchedRows<Row>) -> FetchedRows<Row>
}

/// What a cache needs to know of the pending changes over it.
@MainActor struct OutboxView<Row: Identifiable & Equatable> {
  /// It grows whenever the server may have something other than its replies said.
  let doubtCount: CurrentValue<Int>
  let row: (Row.ID) -> CurrentValue<Row?>
  let currentID: (Row.ID) -> Row.ID
  /// Applies to the rows the change that the server may have applied already, if there is one.
  let applyUnanswered: (inout Entities<Row>) -> Void
}

extension StoredList {
  /// Which of a reply's rows that change would alter again.
  func unsureIDs(in fresh: FetchedRows<Row>) -> Set<Row.ID> {
    guard let outbox else { return [] }
    var once = confirmed.untrackedValue
    once.set(fresh)
    outbox.applyUnanswered(&once)
    var twice = once
    outbox.applyUnanswered(&twice)
    return Set(fresh.map(\.id).filter { !isUnchanged(once[id: $0], twice[id: $0]) })
  }

  /// The confirmed rows that no pending change is about.
  func settledRows(where isIncluded: (Row) -> Bool) -> [Row] {
    let (rows, shown) = (confirmed.untrackedValue, shown.untrackedValue)
    // A later change may have undone this one in what is shown.
    var next = rows
    outbox?.applyUnanswered(&next)
    return rows.filter { isIncluded($0) && isUnchanged(shown[id: $0.id], $0) && isUnchanged(next[id: $0.id], $0) }
  }
}

@MainActor struct StateList<State, Row: Identifiable & Equatable>: StoredList {
  let confirmed: CurrentValue<Entities<Row>>
  let shown: CurrentValue<Entities<Row>>
  private(set) var outbox: OutboxView<Row>?
  private weak var store: Store<State>?
  private let keyPath: WritableKeyPath<State, Entities<Row>>

  init(_ store: Store<State>, confirmed: WritableKeyPath<State, Entities<Row>>, shown: CurrentValue<Entities<Row>>) {
    self.store = store
    self.confirmed = store.select(confirmed)
    self.shown = shown
    keyPath = confirmed
  }

  init<Value>(
    _ store: Store<State>, synced path: WritableKeyPath<State, Synced<Value>>,
    rows: WritableKeyPath<Value, Entities<Row>>, includingRefused: Bool
  ) where Row.ID: Codable {
    let value: KeyPath<Synced<Value>, Value> = includingRefused ? \.includingRefused : \.value
    let shown = store.select(path.appending(path: value).appending(path: rows))
    self.init(store, confirmed: path.appending(path: \.confirmed).appending(path: rows), shown: shown)
    let synced = store.signal.map { $0[keyPath: path] }
    outbox = OutboxView(
      doubtCount: store.select(path.appending(path: \.doubtCount)),
      row: { synced.select(id: $0, in: rows) }, currentID: { synced.untrackedValue.currentID(for: $0) },
      applyUnanswered: { list in
        let synced = synced.untrackedValue
        guard let change = synced.next, !change.isUnsent, let mutation = change.mutation as? any Mutation<Value> else {
          return
        }
        var value = synced.confirmed
        value[keyPath: rows] = list
        Misuse.ignoring { mutation.apply(to: &value) }
        list = value[keyPath: rows]
      })
  }

  func write(_ step: String, at site: CallSite, _ edit: @escaping (inout Entities<Row>) -> Void) {
    let editState: (inout State) -> Void = { [keyPath] in edit(&$0[keyPath: keyPath]) }
    Origin.with(nil) { store?.dispatchPastMiddleware(CacheAction(step: step, edit: editState), at: site) }
  }

  /// An action about a row that is not loaded leaves no trace in the state, so the actions are reduced again on the reply.
  func recordWrites(in lifetime: Lifetime) -> (FetchedRows<Row>) -> FetchedRows<Row> {
    guard let store else { return { $0 } }
    let start = withoutTracking { store.state }
    var actions: [any StoreAction] = []
    store.onCommit(in: lifetime) { outcome, _ in
      guard outcome.mayHaveChangedState, !(outcome.action is SavedStateLoaded) else { return }
      actions.append((outcome.action as? any OutboxStep)?.forOtherData ?? outcome.action)
    }
    return { [self] fresh in
      var state = start
      if !actions.isEmpty, let reducer = self.store.map({ AnyReducer(with: $0.reducers) }) {
        state[keyPath: keyPath].set(fresh)
        Misuse.ignoring { for action in actions { reducer.reduce(into: &state, with: action) } }
      }
      let (before, now, replayed) = (start[keyPath: keyPath], confirmed.untrackedValue, state[keyPath: keyPath])
      return fresh.map { id, row in
        guard isUnchanged(before[id: id], now[id: id]) else { return (id, now[id: id]) }
        return (id, actions.isEmpty ? row : replayed[id: id])
      }
    }
  }
}
