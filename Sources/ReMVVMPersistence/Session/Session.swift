/// One store's use of one storage: what that is known to hold, and what it still lacks. A switch of account begins another.
///
/// It has a copy of the state and the reducers, so it can finish saving after the store has gone or moved on.
/// It does no I/O. The jobs of a `Saver` call it before and after theirs.
@MainActor final class Session<State> {
  /// It changes at most once, before the first load, when the account that was last in use is found.
  nonisolated let place: Locked<Place>
  let slices: [any StateSlice<State>]
  let rawSlices: RawSlices = RawSlices()
  var firstScreens: FirstScreens = FirstScreens()
  var reducers: [AnyReducer<State>]
  var changes: UnsavedChanges<State>

  /// Whether `place` has yet to be pointed at that account.
  var needsAccount: Bool = false
  var isLoaded: Bool = false
  var hasChangedSinceLoad: Bool = false
  var loadError: PersistenceError?
  /// What the storage had at the last read or write.
  var revisions: Revisions = [:]
  var marks: ClearMarks = ClearMarks()
  var needsUpgrade: Bool = false
  var includesInherited: Bool = false
  var needsScrub: Bool = false
  /// A save that failed, and may have taken effect all the same.
  var unconfirmed: Save?

  /// The clears that have not been carried out in the storage.
  private(set) var erasures: [Erasure] = []
  /// Why it could not be closed, when the app was last told.
  var closingFailure: String?
  /// After a logout nothing more is saved.
  var isLoggedOut: Bool = false
  /// The era that began when each slice was last cleared.
  private(set) var clearedAt: [String: Int] = [:]
  /// The era that began when the store switched to this session, and how to carry over the parts that accounts share.
  var arrival: (era: Int, share: @MainActor (State, inout State) -> Void)?

  init(
    in place: Place, slices: [String: SavedSlice<State>], initial: State, state: State, reducers: [AnyReducer<State>]
  ) {
    self.place = Locked(place)
    self.slices = slices.sorted { $0.key < $1.key }.map {
      $1.make(.init(name: $0, initial: initial, examples: $1.examples, loadsRows: $1.loadsRows))
    }
    self.reducers = reducers
    changes = UnsavedChanges(state)
  }

  var loadedAction: SavedStateLoaded { SavedStateLoaded(account: place.value.account) }

  var needsSave: Bool {
    !erasures.isEmpty || !isLoggedOut && (hasChanges || isLoaded && isOutdated)
  }

  var hasChanges: Bool { changes.isOpen && slices.contains { $0.mayDiffer(changes.base, changes.state) } }

  private var isOutdated: Bool { needsUpgrade || rawSlices.needsSave || slices.contains(where: \.isOutdated) }

  // MARK: Actions

  /// Call after each action. Returns whether it may have changed a slice.
  func follow(_ state: State, after step: UnsavedChanges<State>.Step?) -> Bool {
    let isChanged = slices.contains { $0.mayDiffer(changes.state, state) }
    if isChanged { changes.isOpen = true }
    changes.add(step, leadingTo: state)
    if !isLoaded { changes.limitSteps() }
    return isChanged
  }

  /// Releases the actions, if no slice has unsaved changes.
  func closeChangesIfSaved() {
    if isLoaded, unconfirmed == nil, !hasChanges { changes.close() }
  }

  func reduce(_ action: any StoreAction, into state: inout State) {
    AnyReducer(with: reducers).reduce(into: &state, with: action)
  }

  /// Takes out of `new` what an action of `era` had no right to change in `old`. It is `nil` if there is nothing.
  func amended(_ new: State, from old: State, era: Int) -> State? {
    var state = new
    let isFromOtherAccount = era < arrival?.era ?? 0
    if isFromOtherAccount {
      state = old
      arrival?.share(new, &state)
    }
    let barred = slices.filter { era < clearedAt[$0.name, default: 0] && !$0.isUnchanged(old, state) }
    guard !barred.isEmpty else { return isFromOtherAccount ? state : nil }
    for slice in barred { slice.copy(from: old, to: &state) }
    // The action may have put the same data in a part that is computed from the slices.
    reduce(loadedAction, into: &state)
    return state
  }

  /// The state that the unsaved actions lead to from `base`.
  func repeatingActions(on base: State) -> State {
    var state = base
    reduce(loadedAction, into: &state)
    let latest = max(clearedAt.values.max() ?? 0, arrival?.era ?? 0)
    for step in changes.steps {
      let old = step.era < latest ? state : nil
      reduce(step.action, into: &state)
      if let old { state = amended(state, from: old, era: step.era) ?? state }
    }
    return state
  }

  // MARK: Clearing

  var names: Set<String> { rawSlices.names.union(slices.map(\.name)) }

  func isBeingErased(_ name: String) -> Bool { erasures.contains { $0.covers(name) } }

  /// Whether it is more than a clear of some saved screens.
  func endsAccount(_ erasure: Erasure) -> Bool {
    erasure.coversUnknownSlices || slices.contains { erasure.covers($0.name) }
  }

  func willErase(_ erasure: Erasure, era: Int) {
    erasures.append(erasure)
    forget(where: erasure.covers, era: era)
  }

  /// Resets slices that this process or another has cleared, and bars all that began before `era` from them.
  func forget(where isCleared: (String) -> Bool, era: Int) {
    firstScreens = FirstScreens()
    rawSlices.remove { isCleared($0) || $0 == FirstScreens.sliceName }
    for slice in slices where isCleared(slice.name) {
      clearedAt[slice.name] = era
      slice.didLose()
      slice.reset(in: &changes.base)
      slice.reset(in: &changes.state)
    }
  }

  func didErase(_ erasure: Erasure) {
    erasures.removeFirst()
    needsScrub = true
    // The revision of the marks stays as it was, so the next save looks for the clears of others.
    marks = marks.adding(erasure, storedNames: revisions.keys)
    revisions = revisions.filter { !erasure.covers($0.key) }
    rawSlices.didLose(where: erasure.covers)
    for slice in slices where erasure.covers(slice.name) { slice.didLose() }
  }
}
