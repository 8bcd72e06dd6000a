extension Persistence {
  /// Restores a navigator's tab, stacks and modals, and saves them from now on.
  ///
  ///     saved.attach(navigator, routes: ["home": HomeRoute.self, "detail": DetailRoute.self])
  ///
  /// Call it at any time during the launch. A saved stack comes back once a load has succeeded and a root starts with the
  /// same route, unless a link has opened there. A stack is cut at the first route that has no name, cannot be decoded,
  /// or is awaited and not a `RestorableRoute`, and the modals over a cut are dropped. Alerts and the window's own
  /// screens are not saved. If a route that was saved cannot be restored, `onError` is called. So it is if the screens
  /// are skipped, because the last two launches died within five seconds of restoring them.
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
    let subject = ScreenSaver.Subject { [weak navigator] in
      navigator.map { [$0] } ?? []
    } restore: { [weak navigator] decoder, names, _ in
      guard let navigator else { return [] }
      let (state, cut) = try SavedNavigation(from: decoder).state(over: navigator.state, names: names)
      navigator.send(.restore(state), at: site)
      return cut.map { [$0] } ?? []
    } capture: { [weak navigator] names in
      navigator.map { SavedNavigation($0.state, names: names) }
    }
    attach(subject, as: name, routes: routes, until: navigator.lifetime, at: site) { $0.follow(navigator) }
  }

  /// Opens the windows that were open last time, with their navigation, and saves them from now on.
  ///
  ///     saved.attach(windows, routes: ["home": HomeRoute.self, "detail": DetailRoute.self])
  ///
  /// A main window starts with the root that `windows` gives, and is restored as a single navigator is. A window for one
  /// route comes back only if that root starts with the same named route as it did. A window that closes is forgotten.
  /// It waits until a load has succeeded.
  public func attach(
    _ windows: Windows, routes: [String: any (Route & Codable).Type], as name: String = "windows",
    fileID: StaticString = #fileID, line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    // The root that a main window had when each window for one route was first saved.
    var mainRoots: [WindowID: SavedScreen?] = [:]
    let subject = ScreenSaver.Subject { [weak windows] in
      windows?.navigators ?? []
    } restore: { [weak windows] decoder, names, crashGuard in
      try windows.map {
        try SavedWindows(from: decoder).restore(into: $0, names: names, crashGuard: crashGuard, at: site)
      } ?? []
    } capture: { [weak windows] names in
      guard let windows else { return nil }
      mainRoots = mainRoots.filter { windows[$0.key] != nil }
      for navigator in windows.navigators where navigator.state.isForOneRoute && mainRoots[navigator.id] == nil {
        mainRoots[navigator.id] = names.save(windows.makeRoot().roots[0].entries[0])
      }
      return SavedWindows(windows, mainRoots: mainRoots, names: names)
    }
    attach(subject, as: name, routes: routes, until: windows.lifetime, at: site) { saver in
      var followed: Set<WindowID> = []
      let update: @MainActor () -> Void = { [weak saver] in
        let open = subject.navigators()
        for navigator in open where !followed.contains(navigator.id) { saver?.follow(navigator) }
        followed = Set(open.map(\.id))
        saver?.save()
      }
      windows.changes.subscribe(in: windows.lifetime) { _ in update() }
      update()
    }
  }

  private func attach(
    _ subject: ScreenSaver.Subject, as name: String, routes: [String: any (Route & Codable).Type],
    until lifetime: Lifetime, at site: CallSite, follow: (ScreenSaver) -> Void
  ) {
    guard settings.slices[name] == nil, !name.isReservedSliceName else {
      return Misuse.report(
        "A slice of the state is saved as \"\(name)\" already, so the navigation is not.",
        remedy: "Give `attach` another name with `as:`.", at: site)
    }
    guard let saver = try? saver(for: "`attach`") else { return }
    guard !saver.screenSavers.contains(where: { $0.name == name }) else {
      return Misuse.report(
        "Other screens are saved as \"\(name)\" already, so these are not.",
        remedy: "Use `Windows`, or give each navigator its own name with `as:`.", at: site)
    }
    let screens = ScreenSaver(subject, as: name, names: RouteNames(routes)) { [weak saver] in
      saver?.saveSoon()
      if saver?.session.firstScreens.values.isEmpty == false { saver?.saveFirstScreens() }
    } report: { [weak saver] in
      if let saver { saver.tell(saver.error($0, $1)) }
    }
    saver.screenSavers.append(screens)
    lifetime.onEnd { [weak saver, weak screens] in
      screens?.suspend()
      saver?.screenSavers.removeAll { $0 === screens }
    }
    follow(screens)
    if saver.session.isLoaded { saver.resume(screens) }
  }
}
