import Foundation

/// Keeps chosen slices of a store's state, and a window's navigation, from one launch to the next.
///
///     let saved = Persistence<AppState>(in: FileStorage(url), slices: ["user": .at(\.user)]) { print($0) }
///     let store = Store(with: AppState(), reducer: reducer, persistence: saved)
///     if let error = saved.loadError { print(error); try saved.startAfresh() }
///
/// Writes are ordered, and made off the main actor. A burst of changes is written once, and unchanged state not at all.
/// The store keeps its persistence alive, but not the other way round. Call ``flush()`` before the app exits.
@MainActor public final class Persistence<State> {
  private let storage: any StateStorage
  private let slices: [String: SavedSlice<State>]
  private let schema: Schema
  private let delays: Debouncer.Delays
  private let onError: @MainActor (PersistenceError) -> Void
  private let site: CallSite
  /// Made with the store, whose clock it needs.
  private var writer: StateWriter?
  private let clears = PushSignal<Void>()

  /// Says what to save, and where. Nothing is read until a store is made with it.
  ///
  /// - Parameters:
  ///   - storage: Where the state is kept. Give each storage to one persistence at a time.
  ///   - slices: The parts of the state to save, by their names in the file. Others that the file holds are kept.
  ///   - migrations: The step that leads to each schema version from the one before. The app's version is the highest
  ///     key, or 1 if there is none.
  ///   - delay: How long the state must be still before it is written.
  ///   - maximumDelay: The longest that a change waits while the state keeps changing.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - onError: Receives each failure that no caller awaits. The next change or flush tries again.
  public init(
    in storage: any StateStorage, slices: [String: SavedSlice<State>],
    migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [:],
    delay: Duration = .milliseconds(250), maximumDelay: Duration = .seconds(2),
    fileID: StaticString = #fileID, line: UInt = #line, onError: @escaping @MainActor (PersistenceError) -> Void
  ) {
    self.storage = storage
    self.slices = slices
    self.onError = onError
    site = CallSite(fileID, line)
    schema = Schema(migrations: migrations, at: site)
    delays = (delay.clamped, maximumDelay.clamped)
  }

  /// Why the saved state could not be restored, or `nil` if it was or there was none.
  ///
  /// While it is set the storage is left alone: every save, flush and clear fails with this error.
  public var loadError: PersistenceError? { writer?.loadError }

  /// After a failed load, sets the unreadable bytes aside permanently and lets saving begin. Otherwise it does nothing.
  ///
  /// - Returns: Where the bytes are now, or `nil` if there were none to move.
  @discardableResult
  public func startAfresh() throws(PersistenceError) -> String? {
    try writer(for: "`startAfresh`")?.startAfresh()
  }

  /// Writes every change made so far, and returns once it is durable. It waits even if the task is cancelled.
  public func flush() async throws(PersistenceError) {
    try await writer(for: "`flush`")?.flush()
  }

  /// Removes everything that was saved, and returns once that is durable. It waits even if the task is cancelled.
  ///
  /// No write that was waiting or in progress brings anything back. The store's state is not touched, so reset it too: a
  /// slice, or the navigation, is saved again when it next changes.
  public func clear() async throws(PersistenceError) {
    try await writer(for: "`clear`")?.clear()
  }

  /// Clears without waiting, as middleware must. A failure goes to `onError`.
  ///
  /// What changes after this call is saved, except by earlier actions that are still in the store's queue.
  public func clear() {
    clears.send()
    writer(for: "`clear`")?.clearInBackground()
  }

  /// Restores a navigator's tab, stacks and modals, and saves them from now on.
  ///
  ///     saved.attach(navigator, routes: ["home": HomeRoute.self, "detail": DetailRoute.self])
  ///
  /// Call it once the navigator shows the root that the app has chosen: a saved stack comes back only under a root that
  /// starts with the same route, and none does if a link has opened. A stack is cut at the first route that has no name,
  /// cannot be decoded or is awaited, and the modals over a cut are dropped. Alerts are not saved. If a route that was
  /// saved cannot be restored, `onError` is called.
  ///
  /// - Parameters:
  ///   - navigator: The window's navigator. It is not kept alive.
  ///   - routes: The routes to save, those of tabs included, by their names in the file.
  ///   - name: The slice to save it as. Each window needs its own.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  public func attach(
    _ navigator: Navigator, routes: [String: any (Route & Codable).Type], as name: String = "navigation",
    fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    guard slices[name] == nil else {
      return Misuse.report(
        "A slice of the state is saved as \"\(name)\" already, so the navigation is not.",
        remedy: "Give `attach` another name with `as:`.", at: site)
    }
    writer(for: "`attach`")?.attach(navigator, names: RouteNames(routes), as: name, clears: clears, at: site)
  }

  private func writer(for call: String) -> StateWriter? {
    if writer == nil {
      Misuse.report(
        "\(call) was called on a persistence that has no store yet, and did nothing.",
        remedy: "Call `Store(with:persistence:)` first.", at: site)
    }
    return writer
  }
}

extension Persistence {
  /// Returns `initial` with the saved slices in it, or as it is if any of them cannot be read.
  @usableFromInline func restore(_ initial: State, clock: AppClock, at site: CallSite) -> State? {
    guard writer == nil else {
      Misuse.report(
        "This persistence belongs to another store, so the new one is neither restored nor saved.",
        remedy: "Make a `Persistence` for each store.", at: site)
      return nil
    }
    let writer = StateWriter(storage: storage, version: schema.version, clock: clock, delays: delays, onError: onError)
    self.writer = writer

    var state = initial
    writer.load { values, version in
      var restored = initial
      try schema.migrate(&values, from: version)
      for (name, slice) in slices.sorted(by: { $0.key < $1.key }) {
        try slice.restore(&restored, values, name)
        values.remove(name)
      }
      let others = try values.encoded()
      state = restored
      return others
    }
    return state
  }

  @usableFromInline func follow(_ store: Store<State>) {
    guard let writer else { return }
    store.lifetime.scope.keep(self)
    let followers = slices.mapValues { $0.follow(store.state) }
    for (name, follower) in followers { writer.include(follower.first, as: name) }
    store.followChanges(in: store.lifetime, clears: clears) { [next = followers.mapValues(\.next)] state, isCleared in
      for (name, sliceIfChanged) in next {
        if let pending = sliceIfChanged(state), !isCleared { writer.change(name, to: pending) }
      }
    }
  }
}

extension Store {
  /// Makes a store that starts with what `persistence` saved, and is saved by it from then on.
  ///
  /// The saved slices replace those of `state` before anything can see or change it. If they cannot all be read, the
  /// store starts with `state` and ``Persistence/loadError`` says why. With no persistence it is an ordinary store.
  @inlinable public convenience init(
    with state: State, reducer: AnyReducer<State> = AnyReducer(with: []), middleware: [any AnyMiddleware] = [],
    clock: AppClock = .current, persistence: Persistence<State>?, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let restored = persistence?.restore(state, clock: clock, at: CallSite(fileID, line))
    self.init(
      with: restored ?? state, reducer: reducer, middleware: middleware, clock: clock, fileID: fileID, line: line)
    if restored != nil { persistence?.follow(self) }
  }
}
