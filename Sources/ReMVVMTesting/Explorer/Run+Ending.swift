// These checks take steps of their own, which are reported only if an ordinary check fails on the way.
extension Run {
  /// The user stops, and then leaves every screen.
  func end() async {
    guard !isOver else { return }
    let before = stepNames
    // On a bad network, a long queue could outlast the wait.
    clock.network.fates = []
    clock.network.isEveryOtherReplySlow = false
    await take(named: Self.goingOnline)
    var problem = await waitUntilAtRest()
    if problem == nil { problem = await waitUntilInStep() }
    if problem == nil { problem = await leaveEveryScreen() }
    guard !isOver, var problem else { return }
    stepNames = before
    problem.needsEnding = true
    report(problem)
  }

  /// Whether something is unfinished although nothing is due. Then the run should end, before a later step hides it.
  var hasStalled: Bool { !hasTimers && clock.device.isOnline && unfinishedBusiness != nil }

  private var hasTimers: Bool { clock.timers.all.contains { $0.kind != .endless } }

  private func waitUntilAtRest() async -> Finding? {
    for _ in 0..<10 where !isOver {
      // A slow answer may still spoil what is right now.
      guard hasTimers || unfinishedBusiness != nil else { return nil }
      await take(named: Self.longWait)
    }
    return unfinishedBusiness
  }

  /// An app that polls may take a while to catch up.
  private func waitUntilInStep() async -> Finding? {
    for _ in 0..<10 where !isOver {
      guard await compareWithServer() != nil else { return nil }
      await take(named: Self.longWait)
    }
    return await compareWithServer()
  }

  private var unfinishedBusiness: Finding? {
    if hosts.contains(where: \.navigator.hasCallerWithoutScreen) {
      let message = "A question is never answered: navigation middleware neither passes its request on nor drops it."
      return Finding(kind: "unanswered", message: message)
    }
    return unfinishedRequest
      ?? explorer.goals.first { !holds($0) }.map {
        Finding(kind: "goal \($0.name)", message: "Ten minutes after the last step, this is still not so: \($0.name)")
      }
  }

  private func leaveEveryScreen() async -> Finding? {
    // A fixed seed, so that a run ends alike in every replay.
    let chooser = StepChooser(seed: 0)
    // Leaving one screen may open another, so this need not reach the root.
    for _ in 0..<30 {
      guard !isOver, let host = hosts.last, let (name, isStillThere) = obstacle(in: host.navigator) else { return nil }
      // Only a narrow window has a way back from the first screen of a column.
      if !host.window.columns.isEmpty { await take(named: Self.narrowing) }
      var attempts = 0
      while !isOver, !host.navigator.lifetime.isEnded, isStillThere() {
        attempts += 1
        guard attempts <= 300, let step = chooser.chooseWayOut(from: choices()) else {
          let message = "There is no way out of \(name): 300 tries of its gestures, buttons and moves all left it open."
          return Finding(kind: "stuck in \(name)", message: message)
        }
        await take(step)
      }
    }
    return nil
  }

  /// What lies between the user and the root.
  private func obstacle(in navigator: Navigator) -> (name: String, isStillThere: () -> Bool)? {
    let state = navigator.state
    if !state.modals.isEmpty || state.topStack.entries.count > 1 || (state.isForOneRoute && hosts.count > 1) {
      let top = state.topStack.top
      return ("\(type(of: top.route))", { navigator.entry(top.id) != nil })
    }
    return state.alerts.first.map { ("the alert \($0.title.asLiteral)", { !navigator.state.alerts.isEmpty }) }
  }
}
