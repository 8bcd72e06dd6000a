/// Keeps chosen slices of a store's state, and a window's navigation, from one launch to the next.
///
///     let saved = Persistence<AppState>(in: FileStorage(url), slices: ["user": .at(\.user)]) { print($0) }
///     let store = Store(with: AppState(), reducer: reducer, loading: saved)
///     try await saved.load()
///
/// Saving needs no call. It follows each burst of changes, off the main actor, and comes at once when the store ends or is
/// released, the app goes to the background, or the process exits. Other processes may use the same storage.
/// The store retains its persistence, but not the other way round.
@MainActor public final class Persistence<State> {
  struct Settings {
    let storage: any StateStorage
    let accounts: Accounts<State>?
    let slices: [String: SavedSlice<State>]
    let schema: Schema
    let policy: DamagePolicy
    let delays: Autosave.Delays
    let site: CallSite
    var onError: @MainActor (PersistenceError, Store<State>?) -> Void
  }

  private(set) var settings: Settings
  /// Made with the store, whose clock and initial state it needs.
  private(set) var saver: Saver<State>?

  /// Says what to save, and where. Nothing is read until a store is made with it.
  ///
  /// - Parameters:
  ///   - storage: Where the state is kept. With `accounts`, that is only while nobody is signed in.
  ///   - accounts: Where each account's state is kept, in an app that has several.
  ///   - slices: The parts of the state to save, by their names in the file. Others that the file holds are kept.
  ///   - migrations: The step that leads to each schema version from the one before. The app's version is the highest
  ///     key, or 1 if there is none.
  ///   - policy: What to do about data that is damaged.
  ///   - delay: How long the state must be still before it is written.
  ///   - maximumDelay: The longest that a change waits while the state keeps changing.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - onError: Receives each failure that no caller awaits. What failed is tried again.
  public init(
    in storage: any StateStorage, accounts: Accounts<State>? = nil, slices: [String: SavedSlice<State>],
    migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [:], ifDamaged policy: DamagePolicy = .fail,
    delay: Duration = .milliseconds(250), maximumDelay: Duration = .seconds(2),
    fileID: StaticString = #fileID, line: UInt = #line, onError: @escaping @MainActor (PersistenceError) -> Void
  ) {
    let site = CallSite(fileID, line)
    if let name = slices.keys.first(where: \.isReservedSliceName) {
      Misuse.report("The slice \"\(name)\" is the library's own, so it is not saved.", remedy: "Rename it.", at: site)
    }
    settings = Settings(
      storage: storage, accounts: accounts, slices: slices.filter { !$0.key.isReservedSliceName },
      schema: Schema(migrations: migrations, at: site), policy: policy, delays: (delay.clamped, maximumDelay.clamped),
      site: site,
      onError: { error, _ in onError(error) })
  }

  /// Says what to save, and where, for an app that shows failures from its state.
  ///
  ///     Persistence(in: storage, slices: slices, dispatchOnError: { ShowToast($0.description) })
  ///
  /// For each failure that no caller awaits, the store is sent the action that `dispatchOnError` makes. If the store has
  /// gone by then, the failure is reported as `Misuse`.
  @_disfavoredOverload  // Or a trailing closure that suits both initialisers, as `fatalError` does, is ambiguous.
  public convenience init(
    in storage: any StateStorage, accounts: Accounts<State>? = nil, slices: [String: SavedSlice<State>],
    migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [:], ifDamaged policy: DamagePolicy = .fail,
    delay: Duration = .milliseconds(250), maximumDelay: Duration = .seconds(2),
    fileID: StaticString = #fileID, line: UInt = #line,
    dispatchOnError makeAction: @escaping @MainActor (PersistenceError) -> any StoreAction
  ) {
    self.init(
      in: storage, accounts: accounts, slices: slices, migrations: migrations, ifDamaged: policy, delay: delay,
      maximumDelay: maximumDelay,
      fileID: fileID, line: line, onError: { _ in })
    settings.onError = { error, store in
      if let store { return store.dispatch(action: makeAction(error), fileID: fileID, line: line) }
      Misuse.report(
        "There is no store left to tell of this. \(error)", remedy: "Await `flush()` before releasing the store.",
        at: CallSite(fileID, line))
    }
  }

  // MARK: Loading

  /// Returns once the store has what the storage holds. It reads and decodes off the main actor.
  ///
  /// - **At launch** it waits for the load that `Store(with:loading:)` began.
  /// - **After a failure** it tries again. The state becomes what it would be had the load succeeded at launch: the
  ///   reducers run again, on the saved state, for every action since. Middleware does not. After 10,000 actions it fails.
  /// - **Later** it takes in what other processes have written, and keeps the changes that are not saved yet.
  ///
  /// It waits even if the task is cancelled.
  ///
  /// - Parameter policy: What to do about damage, now and whenever it is met until the next call. By default it is the
  ///   one that the persistence was made with.
  public func load(ifDamaged policy: DamagePolicy? = nil) async throws(PersistenceError) {
    try await saver(for: "`load`").load(ifDamaged: policy ?? settings.policy)
  }

  /// Why the saved state could not be restored, or `nil` if it was, there was none, or it is still loading.
  ///
  /// While it is set nothing is saved: each save tries the load again first, and fails with it.
  public var loadError: PersistenceError? { saver?.session.loadError }

  /// After a failed load, or a save that met damage, sets the stored bytes aside and saves the state as it is.
  ///
  /// It does nothing if there was no such failure, the storage is in use at the moment, or the device is locked. It does
  /// set aside a newer app's data, so most apps want ``load(ifDamaged:)`` instead.
  ///
  /// - Returns: Where the bytes are now, or `nil` if none were moved.
  @discardableResult public func startAfresh() throws(PersistenceError) -> String? {
    try (try? saver(for: "`startAfresh`"))?.startAfresh()
  }

  // MARK: Saving and clearing

  /// Saves now, and returns once the storage has every change made so far. It waits even if the task is cancelled.
  public func flush() async throws(PersistenceError) {
    try await saver(for: "`flush`").flush()
  }

  /// Resets slices in the store, removes them from the storage, and returns once they are gone from the disk.
  ///
  ///     try await saved.clear()
  ///     try await saved.clear { $0 != "theme" }     // A logout
  ///     try await saved.clear { $0 == "window-2" }  // A navigator that was attached by itself
  ///
  /// Nothing that began before the call, in any process, can change those slices afterwards, except the caller. Its
  /// actions still run, and may change the rest of the state. After a logout, it cannot clear the next user's data.
  /// Unless only screens are cleared, backups are removed and waiting links are dropped.
  ///
  /// It needs no successful load, and waits even if the task is cancelled. If it fails, it is tried again while the app
  /// runs.
  ///
  /// - Parameter isCleared: Picks slices by name. It is asked about any slice, navigation and those that the app does not
  ///   register included. Without it, all are cleared.
  public func clear(where isCleared: (@Sendable (_ name: String) -> Bool)? = nil) async throws(PersistenceError) {
    let saver = try saver(for: "`clear`")
    try await saver.runAndWait("clear", saver.clearing(where: isCleared))
  }

  /// Clears without waiting, as middleware must. A failure goes to `onError`.
  public func clear(where isCleared: (@Sendable (_ name: String) -> Bool)? = nil) {
    guard let saver = try? saver(for: "`clear`") else { return }
    do { saver.run("clear", try saver.clearing(where: isCleared), then: saver.tellIfFailed) } catch {
      saver.tell(error)
    }
  }

  /// Does what the system does when the app's time in the background is up.
  package func expireBackgroundTime() {
    saver?.queue.isInterrupted.update { $0 = true }
  }

  func saver(for call: String) throws(PersistenceError) -> Saver<State> {
    if let saver { return saver }
    Misuse.report(
      "\(call) was called on a persistence that has no store yet, and did nothing.",
      remedy: "Call `Store(with:loading:)` first.", at: settings.site)
    let failure = PersistenceFailure(.storage, "it has no store")
    throw PersistenceError(failure, whileTryingTo: "use", at: settings.storage.location)
  }

  /// What both of the store's initialisers do.
  @usableFromInline func launch(_ store: Store<State>, atOnce: Bool, at site: CallSite) {
    guard saver == nil else {
      return Misuse.report(
        "This persistence belongs to another store, so the new one is neither restored nor saved.",
        remedy: "Make a `Persistence` for each store.", at: site)
    }
    saver = Saver(for: store, settings: settings)
    store.root.scope.keep(self)
    saver?.launch(atOnce: atOnce)
  }
}
