import Foundation

// What has been loaded reaches the store and the screens here.
extension Saver {
  /// - Returns: Whether unsaved changes were dropped, because another process has cleared their slices.
  func takeIn(
    _ reading: Reading, decoded: [String: DecodedSlice], rawValues: [String: Data], for session: Session<State>
  ) throws -> Bool {
    let isShown = session === self.session
    let wasLoaded = session.isLoaded
    // A feature may have registered its reducers while the load was under way.
    session.reducers = store?.reducers ?? session.reducers
    let cleared = session.slices.filter { reading.cleared.contains($0.name) }
    let hasDropped = cleared.contains { !$0.isUnchanged(session.changes.base, session.changes.state) }
    if !reading.cleared.isEmpty {
      let isLogout = reading.loaded.marks.hasClearedUnknownSlices(since: session.marks)
      let era = isShown ? beginEra(at: isLogout ? .logout : .partialClear) : Origin.beginEra()
      session.forget(where: reading.cleared.contains, era: era)
      for saver in screenSavers where isShown && reading.cleared.contains(saver.name) { saver.didClear() }
      if isShown, !cleared.isEmpty { store?.dropWaitingLinks() }
    }
    do {
      if try session.takeIn(reading, decoded: decoded, rawValues: rawValues), isShown { showState() }
    } catch {
      if isShown, !cleared.isEmpty { showState() }
      throw error
    }
    if isShown, !wasLoaded { didLoad() }
    if isShown, session.needsSave || session.needsScrub { saveSoon() }
    return hasDropped
  }

  /// Puts the session's state in the store, which must not be in the middle of an action.
  func showState() {
    partialLoad.take()?.end()
    let show: @MainActor () -> Void = { [self] in
      store?.replaceState(
        with: session.changes.state, for: session.loadedAction, isFirstState: launching != nil, at: settings.site)
    }
    if launching != nil { show() } else { store?.interject(at: settings.site, show) }
  }

  /// Call when the store first shows what its session has loaded.
  func didLoad() {
    accountChanges.value = ()
    store?.updateRoots()
    for screens in screenSavers { resume(screens) }
    store?.openWaitingLinks()
  }

  func resume(_ screens: ScreenSaver) {
    screens.resume(in: session.rawSlices, of: session.place.value.storage, clock: clock)
  }

  /// Changes the state as soon as no change to it is half made, and reduces `SavedStateLoaded` if it has been loaded.
  func editState(_ edit: @escaping @MainActor (inout State) -> Void) {
    store?.interject(at: settings.site) { [self] in
      guard let store else { return }
      var state = withoutTracking { store.state }
      edit(&state)
      session.reducers = store.reducers
      if session.isLoaded { session.reduce(session.loadedAction, into: &state) }
      store.replaceState(with: state, for: session.loadedAction, isFirstState: false, at: settings.site)
    }
  }

  func startAfresh() throws(PersistenceError) -> String? {
    guard let failure = session.loadError ?? damage, !failure.isLockedDevice, queue.isIdle else { return nil }
    let backup: String?
    do { backup = try session.place.value.storage.setAside() } catch { throw self.error(error, "set aside") }
    let wasLoaded = session.isLoaded
    damage = nil
    session.needsAccount = false
    session.startAfresh()
    saveSoon()
    guard !wasLoaded else { return backup }
    editState { _ in }
    didLoad()
    return backup
  }
}
