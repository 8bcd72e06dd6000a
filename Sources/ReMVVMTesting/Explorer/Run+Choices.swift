// Users keep these names in their regression tests, so a name must never change.
extension Run {
  static var twice: String { ", twice" }
  static var launchNode: String { "App" }
  static var narrowing: String { "Make the window narrow" }
  static var longWait: String { "Wait a minute" }
  /// For the beginning of each swipe, the step that makes all of it.
  static var wholeSwipes: [String: String] {
    ["Begin to swipe back": "Go back", "Begin to swipe down": "Swipe the sheet down"]
  }
  static var waits: [(name: String, seconds: Int)] { [("Wait a second", 1), ("Wait ten seconds", 10), (longWait, 60)] }

  /// All that can happen next, always in the same order. The user acts in the front window.
  ///
  /// - Parameter withAllRequests: Whether to offer slow and failing requests even if the app has not been seen to make one.
  func choices(withAllRequests: Bool = false) -> [Choice] {
    guard let app else { return [] }
    return userChoices(in: app) + appMoves(of: app) + windowChoices(of: app) + accountChoices(of: app) + timeChoices()
      + networkChoices(all: withAllRequests) + deviceChoices()
  }

  private func userChoices(in app: App) -> [Choice] {
    let animating = hosts.filter(\.isInTransition)
    guard animating.isEmpty else {
      return [
        Choice(.animationEnd, "The animation ends") {
          for host in animating where host.isInTransition { host.completeTransition() }
        }
      ]
    }
    if let host = hosts.first(where: { $0.window.swipe != nil }) {
      return [
        Choice(.animationEnd, "Finish the swipe") { host.finishSwipe() },
        Choice(.animationEnd, "Abandon the swipe") { host.abandonSwipe() },
      ]
    }
    guard let host = hosts.last else { return [] }
    if let alert = host.alert { return answers(to: alert, in: host) }
    return screenMoves(in: host, of: app) + gestures(in: host)
  }

  // MARK: The app's moves

  private func screenMoves(in host: TestHost, of app: App) -> [Choice] {
    var seen: Set<String> = []
    return host.window.visibleEntries.flatMap { entry -> [Choice] in
      let route = "\(type(of: entry.router.route))"
      let screen = seen.insert(route).inserted ? route : "\(route) in \(entry.column ?? .sidebar)"
      guard let moves = moves(on: entry, of: app) else {
        coverage.routesWithoutMoves.insert(route)
        return []
      }
      return moves.flatMap { move -> [Choice] in
        let family = "\(screen): \(move.name)"
        coverage.noteOffered(family)
        guard move.inputCount > 0 else { return [] }
        let once = Choice(
          kind: .screenMove, family: family, origin: (route, move.name), inputCount: move.inputCount,
          name: { "\(screen): \(move.describe($0))" },
          perform: { [self] input in start(family, in: entry.lifetime) { try await move.perform(input) } })
        let twice = Choice(
          kind: .doubleTap, family: family + Self.twice, origin: once.origin, inputCount: move.inputCount,
          name: { once.name($0) + Self.twice },
          perform: { [self] input in doubleTap(move, with: input, on: entry, of: app, family: family) })
        return [once, twice]
      }
    }
  }

  /// `nil` if none are declared for its view model.
  private func moves(on entry: NavigationEntry, of app: App) -> [ExplorerMoves<App>.Move]? {
    let moves = ExplorerMoves(app: app)
    return explorer.screenMoves.count { $0(entry.viewModel, moves) } > 0 ? moves.all : nil
  }

  /// The second tap comes before the work of the first has begun. It lands unless the first has disabled its button.
  private func doubleTap(
    _ move: ExplorerMoves<App>.Move, with input: Int, on entry: NavigationEntry, of app: App, family: String
  ) {
    let name = move.describe(input)
    start(family, in: entry.lifetime) { try await move.perform(input) }
    start(family, in: entry.lifetime) { [self] in
      guard let again = moves(on: entry, of: app)?.first(where: { $0.name == move.name }), input < again.inputCount,
        again.describe(input) == name
      else { return }
      try await again.perform(input)
    }
  }

  private func appMoves(of app: App) -> [Choice] {
    let moves = ExplorerMoves(app: app)
    for offer in explorer.appMoves { offer(app, moves) }
    return moves.all.compactMap { move in
      let family = "\(Self.launchNode): \(move.name)"
      coverage.noteOffered(family)
      guard move.inputCount > 0 else { return nil }
      return Choice(
        kind: .appMove, family: family, origin: (Self.launchNode, move.name), inputCount: move.inputCount,
        name: { "\(Self.launchNode): \(move.describe($0))" },
        perform: { [self] input in start(family, in: lifetime) { try await move.perform(input) } })
    }
  }

  func start(_ family: String, in lifetime: Lifetime, _ move: @escaping @MainActor () async throws -> Void) {
    // The error is caught here, since a move that closes its screen is cancelled by the time it throws.
    lifetime.run { [weak self] in
      do {
        try await move()
      } catch {
        guard !(error is CancellationError) else { return }
        self?.report(Finding(kind: "error in \(family)", message: "The move \(family.asLiteral) threw \(error)."))
      }
    }
  }

  // MARK: The user

  private func answers(to alert: AlertRequest, in host: TestHost) -> [Choice] {
    let owner = host.navigator.state.entriesAndFlows.first { $0.id == alert.owner }.map { "\(type(of: $0.route))" }
    var choices = alert.buttons.enumerated().map { index, button in
      let repeats = alert.buttons[..<index].count { $0.title == button.title }
      let name = "Tap '\(button.title)'" + (repeats == 0 ? "" : " number \(repeats + 1)")
      return Choice(.answer, name, origin: owner.map { ($0, button.title) }) { host.tapAlertButton(at: index) }
    }
    guard !alert.fields.isEmpty, !explorer.promptTexts.isEmpty, let confirm = alert.buttons.last else { return choices }
    let texts = explorer.promptTexts
    choices.append(
      Choice(
        kind: .answer, family: "Type", origin: owner.map { ($0, confirm.title) }, inputCount: texts.count,
        name: { "Type '\(texts[$0])' and tap '\(confirm.title)'" },
        perform: { input in host.answerPrompt(with: alert.fields.map { _ in texts[input] }) }))
    return choices
  }

  private func gestures(in host: TestHost) -> [Choice] {
    guard let stack = host.window.shown.topStack, let top = stack.entries.last else { return [] }
    var choices: [Choice] = []
    let depth = host.window.columns.isEmpty ? stack.entries.count : stack.entries.count { $0.column == top.column }
    if depth > 1 {
      choices.append(Choice(.close, "Go back") { host.back() })
      choices.append(Choice(.swipe, "Begin to swipe back") { host.beginSwipe(.back) })
    }
    if depth > 2 { choices.append(Choice(.close, "Go back to the first screen") { host.back(count: depth - 1) }) }
    for column in host.window.columns where column != top.column && stack.entries(in: column).count > 1 {
      choices.append(Choice(.close, "Go back in the \(column) column") { host.back(in: column) })
    }
    if host.isShowingPopover {
      choices.append(Choice(.close, "Tap outside the popover") { host.tapOutside() })
    } else if host.isShowingSheet {
      choices.append(Choice(.close, "Swipe the sheet down") { host.swipe(.down) })
      choices.append(Choice(.swipe, "Begin to swipe down") { host.beginSwipe(.down) })
    }
    guard host.window.shown.hasTabs, host.modals.isEmpty else { return choices }
    return choices
      + host.roots.enumerated().map { index, tab in
        Choice(.tab, "Tap tab \(index + 1), \(type(of: tab.firstRoute))") { host.selectTab(tab.firstRoute) }
      }
  }

  private func windowChoices(of app: App) -> [Choice] {
    guard let windows = explorer.windows(app), hosts.allSatisfy(\.isAtRest) else { return [] }
    var choices: [Choice] = []
    if hosts.count < (windows.allowsSeveral ? 2 : 1) {
      choices.append(Choice(.window, "Open a window") { windows.openWindow() })
    }
    guard hosts.count > 1, let back = hosts.first?.navigator, let front = hosts.last?.navigator else { return choices }
    return choices + [
      Choice(.window, "Switch to the window at the back") { back.bringToFront() },
      Choice(.close, "Close the window") { windows.askToClose(front.id) },
    ]
  }

  // MARK: The world

  private func timeChoices() -> [Choice] {
    let waits = Self.waits.map { name, seconds in
      Choice(.time, name) { [clock] in await clock.advance(by: .seconds(seconds)) }
    }
    guard clock.timers.next != nil else { return waits }
    return waits + [Choice(.time, "Wait for the next timer") { [self] in await advanceToNextTimer() }]
  }

  private func deviceChoices() -> [Choice] {
    let animations = holdsTransitions ? "Animations are instant from now on" : "Animations take time from now on"
    return [
      Choice(.width, isNarrow ? "Make the window wide" : Self.narrowing) { [self] in isNarrow.toggle() },
      Choice(.animation, animations) { [self] in holdsTransitions.toggle() },
      Choice(.relaunch, "Kill the app and launch it again") { [self] in await relaunch() },
    ]
  }
}
