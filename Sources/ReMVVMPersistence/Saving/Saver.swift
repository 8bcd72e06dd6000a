import Foundation

/// Keeps one store and its storage in step. It decides when jobs run, and who is told of their failures.
///
/// The jobs themselves are in `Saver+Reading`, `Saver+Writing`, `Saver+Clearing` and `Saver+Accounts`.
@MainActor final class Saver<State>: AnySaver {
  /// Is called on the main actor when its turn comes, and gives what is to run on a thread.
  typealias Job = @MainActor (StorageJob) -> StorageJob.Body

  let settings: Persistence<State>.Settings
  private(set) weak var store: Store<State>?
  let initial: State
  let clock: AppClock
  let queue: StorageQueue
  /// The storage that is used while nobody is signed in, and that has the list of accounts.
  nonisolated let device: Place
  nonisolated let hasAccounts: Bool
  /// The one that the store shows.
  var session: Session<State>
  /// Those of earlier accounts, until all of theirs is saved or erased.
  var closing: [Session<State>] = []
  /// As this process last read or wrote it.
  var accountList: AccountList?
  let accountChanges: ValueSignal<Void> = ValueSignal(())
  var screenSavers: [ScreenSaver] = []
  /// That of the latest call of `load`, or else the persistence's own.
  var policy: DamagePolicy
  /// The damage that keeps a loaded state from being saved.
  var damage: PersistenceError?
  weak var sendingLock: SendingLock?
  /// Set until the first load is over. It retains the store, so that the actions which wait are saved even if it is
  /// released.
  private(set) var launching: Store<State>?
  let phase: ValueSignal<LaunchPhase> = ValueSignal(.loading)
  /// The JSON of what the last launch has remembered.
  let earlyValues: ValueSignal<[String: Data]> = ValueSignal([:])
  var partialLoad: Scope?
  var screenBeingBuilt: NavigationEntry?

  private let autosave: Autosave
  private var awaitedLoads: Int = 0
  private var isKilled: Bool = false
  /// The failure that the app was last told of, which a retry need not repeat.
  private var lastFailure: String?
  private var isHandlingError: Bool = false
  private var lastChangeWasFromErrorHandler: Bool = false

  init(for store: Store<State>, settings: Persistence<State>.Settings) {
    self.settings = settings
    self.store = store
    policy = settings.policy
    initial = store.state
    clock = store.root.clock
    queue = StorageQueue(clock: clock)
    autosave = Autosave(clock: clock, delays: settings.delays)
    device = Place(settings.storage, account: nil, isInterrupted: queue.isInterrupted)
    session = Session(in: device, slices: settings.slices, initial: initial, state: initial, reducers: store.reducers)
    hasAccounts = settings.accounts != nil
    session.needsAccount = hasAccounts
  }

  // MARK: Launching

  /// Starts the first load, and holds the store's actions until it is over. With `atOnce`, it is over when this returns.
  func launch(atOnce: Bool) {
    guard let store else { return }
    // A document that is closed and opened again has its last edit.
    for other in clock.savers where other.isLeaving(settings.storage) { other.saveAndWait() }
    clock.add(self)
    store.saver = self
    follow(store)
    store.holdActions()
    launching = store
    run("read", loading) { [self] error in
      guard let error, awaitedLoads == 0 else { return }
      endLaunch()
      // An app that loads at once may look at `loadError` first, and start afresh.
      guard atOnce else { return tell(error) }
      clock.later { if self.session.loadError != nil, self.awaitedLoads == 0 { self.tell(error) } }
    }
    if atOnce { queue.finishNow() }
  }

  func endLaunch() {
    guard launching != nil else { return }
    if !session.isLoaded { hideFirstScreens() }
    phase.value = .over
    guard let store = launching.take() else { return }
    store.releaseActions(at: settings.site)
    store.openWaitingLinks()
  }

  private func follow(_ store: Store<State>) {
    store.amendLateActions { [weak self] state, action, era in
      guard let session = self?.session, let amended = session.amended(state, from: session.changes.state, era: era)
      else { return nil }
      // One late answer is to be expected. A second is from a listener, which the app may have meant to go on.
      if Origin.current?.countBarredAction() == 2 {
        logNotice(
          "\(type(of: action)) comes from work that began before the account ended, so it cannot change its data.")
      }
      return amended
    }
    // The store's own lifetime, since the app can end the one that it is handed and go on dispatching.
    store.onCommit(in: store.root) { [self, weak store] outcome, state in
      guard outcome.mayHaveChangedState, type(of: outcome.action) != ShortSlicesLoaded.self else { return }
      session.reducers = store?.reducers ?? session.reducers
      let action = outcome.action is SavedStateLoaded ? nil : outcome.action
      guard session.follow(state, after: action.map { .init(action: $0, era: Origin.currentEra) }) else { return }
      if action != nil { session.hasChangedSinceLoad = session.isLoaded }
      if launching == nil { forgetUnfollowedValues() }
      saveSoon()
    }
    store.root.onEnd(saveNow)
    store.lifetime.onEnd(saveNow)
  }

  // MARK: Requests

  func load(ifDamaged policy: DamagePolicy) async throws(PersistenceError) {
    self.policy = policy
    awaitedLoads += 1
    try await runAndWait("read", loading) { [self] in
      awaitedLoads -= 1
      // A load that is waiting may yet succeed, and the held actions should then see what it finds.
      if awaitedLoads == 0 { endLaunch() }
    }
  }

  func flush() async throws(PersistenceError) {
    autosave.cancel()
    try await runAndWait("save", saving)
    if let refusal = session.rawSlices.refusals.min(by: { $0.key < $1.key }) { throw error(refusal.value, "save") }
  }

  func saveSoon() {
    // A handler that notes each failure in a saved slice would otherwise cause the next failure, without end.
    if exchange(&lastChangeWasFromErrorHandler, with: isHandlingError), isHandlingError { return }
    autosave.recordChange { [weak self] in self?.saveNow() }
  }

  func saveNow() {
    guard session.needsSave || session.needsScrub || !closing.isEmpty else { return session.closeChangesIfSaved() }
    autosave.cancel()
    run("save", canWait: true, saving, then: tellIfFailed)
  }

  func appDidLeave() {
    for screens in screenSavers { screens.appDidLeave() }
    saveNow()
  }

  func catchUp() {
    let job: Job = { [self] in
      let load = loading($0)
      return { job in
        try load(job)
        try job.onMain { self.saving(job) }(job)
      }
    }
    run("save", canWait: true, job) { [self] error in
      if let error { tellOnce(error) }
    }
  }

  func saveAndWait() {
    for screens in screenSavers { screens.appDidLeave() }
    // The exit may come in the middle of an action, and the store cannot take a new state then.
    if launching == nil, store?.isBusy == true { store = nil }
    queue.finishNow()
    if session.needsSave || !closing.isEmpty { run("save", saving, then: tellIfFailed) }
    queue.finishNow()
  }

  func isLeaving(_ storage: any StateStorage) -> Bool {
    store?.lifetime.isEnded != false && settings.storage.isSame(as: storage)
  }

  func beginEra(at change: AccountChange) -> Int {
    // A value may be remembered until a list has been built, which is after the launch.
    earlyValues.value = [:]
    return store?.beginEra(at: change) ?? Origin.beginEra()
  }

  func kill() {
    isKilled = true
    launching = nil
    autosave.stop()
    queue.kill()
  }

  // MARK: Jobs and their failures

  func run(
    _ verb: String, canWait: Bool = false, _ job: @escaping Job,
    then finish: @escaping @MainActor (PersistenceError?) -> Void
  ) {
    queue.add(canWait: canWait, job) { [self] failure in
      let error = failure.map { self.error($0, verb) }
      if let error { didFail(error) } else if verb == "save" { didSave() }
      finish(error)
    }
  }

  /// It waits even if the task is cancelled. Nobody looks at what such a task throws, so `onError` gets that too.
  func runAndWait(_ verb: String, _ job: @escaping Job, then finish: @escaping @MainActor () -> Void = {})
    async throws(PersistenceError)
  {
    let error: PersistenceError? = await withCheckedContinuation { caller in
      run(verb, job) { [self] in
        lastFailure = $0?.reason ?? lastFailure
        finish()
        caller.resume(returning: $0)
      }
    }
    guard let error else { return }
    if Task.isCancelled { tell(error) }
    throw error
  }

  private func didSave() {
    lastFailure = nil
    damage = nil
    autosave.didSave()
    if session.needsScrub || !closing.isEmpty { retryLater() }
  }

  private func didFail(_ error: PersistenceError) {
    session.changes.limitSteps()
    if error.cause == .storage { retryLater() }
    if error.cause.isDamage, error.location == session.place.value.storage.location { damage = error }
  }

  private func retryLater() {
    // In an app, what is unsaved is kept until it can be written. A test's clock may never get that far.
    let kept = clock === AppClock.system && (closing + [session]).contains(where: \.needsSave) ? self : nil
    autosave.didFail { [weak self] in (kept ?? self)?.catchUp() }
  }

  func error(_ error: any Error, _ verb: String, in session: Session<State>? = nil) -> PersistenceError {
    error as? PersistenceError
      ?? PersistenceError(error, whileTryingTo: verb, at: (session ?? self.session).place.value.storage.location)
  }

  func tellIfFailed(_ error: PersistenceError?) {
    error.map(tell)
  }

  func tellOnce(_ error: PersistenceError) {
    if error.reason != lastFailure { tell(error) }
  }

  /// Gives the app a failure that no caller awaits.
  func tell(_ error: PersistenceError) {
    // A save that the system has cut short is made up for when the app runs again.
    guard !isKilled, !(error.underlyingError is Interruption) else { return }
    lastFailure = error.reason
    let wasHandling = exchange(&isHandlingError, with: true)
    settings.onError(error, store)
    isHandlingError = wasHandling
  }
}
