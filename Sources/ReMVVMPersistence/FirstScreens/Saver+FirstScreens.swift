import Foundation

extension Saver {
  // MARK: Remembering

  /// Screens for two routes, such as two folders, may use one name.
  func rememberedName(_ name: String, in scope: Scope) -> String {
    guard let screen = screenBeingBuilt, screen.lifetime.scope === scope else { return name }
    let route = screen.router.route
    let values = (route as? any Encodable).flatMap { Self.text(of: $0) } ?? String(reflecting: route)
    return "\(name) \("\(type(of: route))\(values)".stableHash)"
  }

  func remember(_ content: (any Encodable)?, as name: String, in scope: Scope) {
    guard session.firstScreens.values[name] != nil || content != nil else { return }
    session.firstScreens.values[name] = FirstScreens.Value(content: content, scope: scope)
    saveFirstScreens()
  }

  /// Call when a slice has changed. That may outdate a value which nobody follows any more, or has followed in this launch.
  func forgetUnfollowedValues() {
    let values = session.firstScreens.values
    // An extension has no screens, and must leave the app's values alone.
    let hasOnlyOldValues = values.isEmpty && !screenSavers.isEmpty && session.rawSlices.contains(FirstScreens.sliceName)
    guard hasOnlyOldValues || values.values.contains(where: \.scope.isEnded) else { return }
    session.firstScreens.values = values.filter { !$1.scope.isEnded }
    saveFirstScreens()
  }

  func saveFirstScreens() {
    guard session.place.value.backend.keepsRows else { return }
    guard !session.firstScreens.values.isEmpty else { return session.rawSlices.delete(FirstScreens.sliceName) }
    session.rawSlices.set(FirstScreens.sliceName) { [weak self, unowned session, user = userHash] in
      let values = session.firstScreens.values
      for saver in self?.screenSavers ?? [] where self?.session === session {
        let screens = saver.captureEarlyScreens { entry in values.values.contains { $0.scope === entry.lifetime.scope }
        }
        if let screens { session.firstScreens.screens[saver.name] = Self.text(of: screens) }
      }
      let texts = values.compactMapValues { $0.content.flatMap { Self.text(of: $0) } }
      return try JSON.encode(FirstScreens.Record(user: user, values: texts, screens: session.firstScreens.screens))
    }
    saveSoon()
  }

  private var userHash: String? {
    withoutTracking { store?.userSource.value?.object?.read() }.map { "\($0)".stableHash }
  }

  /// What cannot be encoded is only not remembered.
  private static func text(of value: some Encodable) -> String? {
    try? String(decoding: JSON.encodeOfAnyDepth(value), as: UTF8.self)
  }

  // MARK: Showing

  /// Call during the first load, once all but the long lists have been decoded.
  func showFirstScreens(from json: Data, with decoded: [String: DecodedSlice], of session: Session<State>) {
    guard launching != nil, phase.value == .loading, session === self.session, session.erasures.isEmpty,
      let record = try? JSON.decode(FirstScreens.Record.self, from: json)
    else { return }
    var (base, state) = (session.changes.base, session.changes.base)
    for slice in session.slices { _ = decoded[slice.name].map { slice.merge($0, base: &base, state: &state) } }
    session.reducers = store?.reducers ?? session.reducers
    session.reduce(ShortSlicesLoaded(), into: &state)
    partialLoad = store?.root.scope.child()
    showEarly(state)
    // Another process may have signed someone else in.
    guard record.user == userHash else { return }
    earlyValues.value = record.values.mapValues { Data($0.utf8) }
    for saver in screenSavers {
      saver.restoreEarly(from: record.screens[saver.name], of: session.place.value.storage, clock: clock)
    }
    phase.value = .firstScreens
  }

  /// Call when what was shown early is not to come: the load has failed, or the data is being cleared.
  func hideFirstScreens() {
    earlyValues.value = [:]
    guard let load = partialLoad.take() else { return }
    load.end()
    showEarly(session.changes.state)
  }

  private func showEarly(_ state: State) {
    store?.replaceState(with: state, for: ShortSlicesLoaded(), isFirstState: true, at: settings.site)
    accountChanges.value = ()
    store?.updateRoots()
  }
}

/// Puts into a launching store all but its long lists. It is not `SavedStateLoaded`, which promises everything.
package struct ShortSlicesLoaded: StoreAction {}
