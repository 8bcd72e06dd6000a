/// Keeps chosen slices of a store's state, and a window's navigation, from one launch to the next.
///
///     let saved = Persistence<AppState>(in: FileStorage(url), slices: ["user": .at(\.user)]) { print($0) }
///     let store = Store(with: AppState(), reducer: reducer, loading: saved)
///     try await saved.load()
///
/// Writes are ordered, and made off the main actor. A burst of changes is written once, and unchanged state not at all.
/// The store retains its persistence, but not the other way round. Call ``flush()`` before the app exits.
@MainActor public final class Persistence<State> {
  private typealias Parts = (loader: StateLoader<State>, writer: StateWriter)

  private let storage: any StateStorage
  private let slices: [String: SavedSlice<State>]
  private let schema: Schema
  private let delays: Debouncer.Delays
  private var onError: @MainActor (PersistenceError) -> Void
  private let site: CallSite
  /// Made with the store, whose clock and initial state they need.
  private var parts: Parts?
  private let clears: PushSignal<SliceFilter?> = PushSignal()

  /// Says what to save, and where. Nothing is read until a store is made with it.
  ///
  /// - Parameters:
  ///   - storage: Where the state is kept. Only a database may be used by several persistences at a time.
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

  /// Says what to save, and where, for an app that shows failures from its state.
  ///
  ///     Persistence(in: storage, slices: slices, dispatchOnError: { ShowToast($0.description) })
  ///
  /// For each failure that no caller awaits, the store is sent the action that `dispatchOnError` makes.
  @_disfavoredOverload  // Or a trailing closure that suits both initialisers, as `fatalError` does, is ambiguous.
  public convenience init(
    in storage: any StateStorage, slices: [String: SavedSlice<State>],
    migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [:],
    delay: Duration = .milliseconds(250), maximumDelay: Duration = .seconds(2),
    fileID: StaticString = #fileID, line: UInt = #line,
    dispatchOnError makeAction: @escaping @MainActor (PersistenceError) -> any StoreAction
  ) {
    self.init(
      in: storage, slices: slices, migrations: migrations, delay: delay, maximumDelay: maximumDelay, fileID: fileID,
      line: line, onError: { _ in })
    onError = { [weak self] in self?.parts?.loader.store?.dispatch(action: makeAction($0), fileID: fileID, line: line) }
  }

  // MARK: Loading

  /// Returns once the store has what the storage holds. It reads and decodes off the main actor.
  ///
  /// - **At launch** it waits for the load that `Store(with:loading:)` began.
  /// - **After a failure** it tries again. The state becomes what it would be had the load succeeded at launch: the
  ///   reducers run again, on the saved state, for every action since. Middleware does not. After 10,000 actions it fails.
  /// - **Later** it takes in what other processes have written to a database. Changes that are not saved yet are kept,
  ///   row by row. If this fails the store is left as it is, whatever the policy, and saving goes on.
  ///
  /// It waits even if the task is cancelled.
  public func load(ifDamaged policy: DamagePolicy = .fail) async throws(PersistenceError) {
    try await parts(for: "`load`", to: "read").loader.load(ifDamaged: policy)
  }

  /// Why the saved state could not be restored, or `nil` if it was, there was none, or it is still loading.
  ///
  /// While it is set the storage is left alone: every save, flush and clear fails with this error.
  public var loadError: PersistenceError? { parts?.writer.loadError }

  /// After a failed load, sets the unreadable bytes aside permanently and lets saving begin.
  ///
  /// It does nothing if the load succeeded, is being tried again, or failed because the device is locked. It does set
  /// aside a newer app's data, so most apps want ``load(ifDamaged:)`` instead.
  ///
  /// - Returns: Where the bytes are now, or `nil` if none were moved.
  @discardableResult public func startAfresh() throws(PersistenceError) -> String? {
    try (try? parts(for: "`startAfresh`"))?.loader.startAfresh()
  }

  // MARK: Saving and clearing

  /// Writes every change made so far, and returns once it is durable. It waits even if the task is cancelled.
  public func flush() async throws(PersistenceError) {
    try await parts(for: "`flush`", to: "save").writer.flush()
  }

  /// Removes what was saved, and returns once that is durable. It waits even if the task is cancelled.
  ///
  ///     try await saved.clear()
  ///     try await saved.clear { $0 != "theme" }     // A logout
  ///     try await saved.clear { $0 == "window-2" }  // A navigator that was attached by itself
  ///
  /// No write that was waiting or in progress brings anything back. The store's state is not touched, so reset it too: a
  /// slice, or the navigation, is saved again when it next changes.
  ///
  /// - Parameter isCleared: Picks slices by name. It is asked about every slice in the storage, navigation and those that
  ///   the app does not register included. Without it, all are cleared.
  public func clear(where isCleared: (@Sendable (_ name: String) -> Bool)? = nil) async throws(PersistenceError) {
    clears.send(isCleared)
    try await (try? parts(for: "`clear`"))?.writer.clear(where: isCleared)
  }

  /// Clears without waiting, as middleware must. A failure goes to `onError`.
  ///
  /// What changes after this call is saved, except by earlier actions that are still in the store's queue.
  public func clear(where isCleared: (@Sendable (_ name: String) -> Bool)? = nil) {
    clears.send(isCleared)
    try? parts(for: "`clear`").writer.clearInBackground(where: isCleared)
  }

  // MARK: Navigation

  /// Restores a navigator's tab, stacks and modals, and saves them from now on.
  ///
  ///     saved.attach(navigator, routes: ["home": HomeRoute.self, "detail": DetailRoute.self])
  ///
  /// Call it once the navigator shows the root that the app has chosen: a saved stack comes back only under a root that
  /// starts with the same route, and none does if a link has opened. A stack is cut at the first route that has no name,
  /// cannot be decoded, or is awaited and not a `RestorableRoute`, and the modals over a cut are dropped. Alerts are not
  /// saved. If a route that was saved cannot be restored, `onError` is called. If the first load is in progress, all this
  /// happens when it is over.
  ///
  /// - Parameters:
  ///   - navigator: The window's navigator. It is not retained.
  ///   - routes: The routes to save, those of tabs included, by their names in the file.
  ///   - name: The slice to save it as. Each window needs its own.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  public func attach(
    _ navigator: Navigator, routes: [String: any (Route & Codable).Type], as name: String = "navigation",
    fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    afterLaunch(attaching: name, at: site) { [weak navigator, clears] writer in
      if let navigator { writer.attach(navigator, names: RouteNames(routes), as: name, clears: clears, at: site) }
    }
  }

  /// Opens the windows that were open last time, with their navigation, and saves them from now on.
  ///
  ///     saved.attach(windows, routes: ["home": HomeRoute.self, "detail": DetailRoute.self])
  ///     if windows.front == nil { windows.openWindow() }
  ///
  /// A main window starts with the root that `windows` gives, and is restored as a single navigator is. A window for one
  /// route comes back only if that root starts with the same named route as it did. A window that closes is forgotten.
  /// Call it after a load, or it waits for the first one.
  public func attach(
    _ windows: Windows, routes: [String: any (Route & Codable).Type], as name: String = "windows",
    fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    afterLaunch(attaching: name, at: site) { [weak windows, clears] writer in
      if let windows { writer.attach(windows, names: RouteNames(routes), as: name, clears: clears, at: site) }
    }
  }

  private func afterLaunch(
    attaching name: String, at site: CallSite, _ attach: @escaping @MainActor (StateWriter) -> Void
  ) {
    guard slices[name] == nil else {
      return Misuse.report(
        "A slice of the state is saved as \"\(name)\" already, so the navigation is not.",
        remedy: "Give `attach` another name with `as:`.", at: site)
    }
    guard let (loader, writer) = try? parts(for: "`attach`") else { return }
    loader.afterLaunch { attach(writer) }
  }

  private func parts(for call: String, to verb: String = "use") throws(PersistenceError) -> Parts {
    if let parts { return parts }
    Misuse.report(
      "\(call) was called on a persistence that has no store yet, and did nothing.",
      remedy: "Call `Store(with:loading:)` first.", at: site)
    throw PersistenceError(PersistenceFailure(.storage, "it has no store"), whileTryingTo: verb, at: storage.location)
  }

  /// What both of the store's initialisers do.
  @usableFromInline func launch(_ store: Store<State>, atOnce: Bool, at site: CallSite) {
    guard parts == nil else {
      return Misuse.report(
        "This persistence belongs to another store, so the new one is neither restored nor saved.",
        remedy: "Make a `Persistence` for each store.", at: site)
    }
    let writer = StateWriter(
      storage: storage, version: schema.version, clock: store.root.clock, delays: delays, onError: onError)
    let bound = slices.sorted { $0.key < $1.key }.map {
      $1.make(
        .init(name: $0, initial: store.state, isInDatabase: storage is any DatabaseStorage, examples: $1.examples))
    }
    for slice in bound { writer.slices[slice.name] = slice }
    let loader = StateLoader(slices: bound, for: store, schema: schema, writer: writer, at: site)
    parts = (loader, writer)

    // The store's own lifetime, since the app can end the one that it is handed and go on dispatching.
    store.root.scope.keep(self)
    store.followChanges(to: Array(slices.keys), in: store.root, clears: clears) { state, action, cleared in
      loader.didReduce(action)
      for slice in bound where slice.follow(state, isCleared: cleared.contains(slice.name)) { writer.saveSoon() }
    }
    loader.launch(atOnce: atOnce)
  }
}
