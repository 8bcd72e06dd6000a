/// One life of an app on a clock of its own, from a fresh install to the first finding.
@MainActor final class Run<App> {
  // Invariants:
  //
  // - What a step does depends only on the steps before it. All randomness is the caller's.
  // - Between steps the clock has settled, and nothing here retains a closed screen.
  // - The first finding stands, and no step is taken after it.

  let explorer: Explorer<App>
  let coverage: Coverage
  let clock: ManualClock = ManualClock()
  private(set) var app: App?
  /// A host for each window, from the back to the front.
  private(set) var hosts: [TestHost] = []
  var stepNames: [String] = []
  private(set) var finding: Finding?
  var isNarrow: Bool = false
  var holdsTransitions: Bool = false

  /// Ends at a kill.
  private(set) var lifetime: Lifetime
  /// Whether each entry since the launch is still open.
  private var entries: [NavigationID: Bool] = [:]
  /// For the windows that have closed in this step.
  private var builtByClosedWindows: [BuiltObjects] = []
  /// Changes whenever the run gets further, for the watchdog.
  private var progress: Int = 0

  private init(explorer: Explorer<App>, coverage: Coverage) {
    self.explorer = explorer
    self.coverage = coverage
    lifetime = Lifetime(clock: clock)
  }

  /// Launches the app, lets `body` take steps, and kills it.
  static func perform(
    of explorer: Explorer<App>, coverage: Coverage, timeout: Duration, _ body: @escaping @MainActor (Run) async -> Void
  ) async -> (stepNames: [String], finding: Finding?) {
    let run = Run(explorer: explorer, coverage: coverage)
    _ = await withWatchdog(
      timeout: timeout, progress: { run.progress + run.clock.activity.settlingProgress }, { await run.live(body) },
      onTimeout: run.reportHang)
    return (run.stepNames, run.finding)
  }

  var isOver: Bool { finding != nil || Task.isCancelled }

  func report(_ new: Finding) {
    finding = finding ?? new
  }

  // MARK: Steps

  func take(_ step: Step) async {
    let start = clock.now
    guard !isOver, let (family, origin) = await perform(step) else { return }
    await clock.settle()
    await check(after: family, from: origin)
    guard !isOver, clock.now > start, isAtRestWithServer, let difference = await compareWithServer() else { return }
    report(difference)
  }

  /// Returns whether such a step is possible.
  @discardableResult func take(named name: String) async -> Bool {
    guard let step = step(named: name) else { return false }
    await take(step)
    return true
  }

  private func step(named name: String) -> Step? {
    for choice in choices(withAllRequests: true) {
      if let input = (0..<choice.inputCount).first(where: { choice.name($0) == name }) {
        return Step(choice, input: input)
      }
    }
    return nil
  }

  private func perform(_ step: Step) async -> (String, Choice.Origin?)? {
    guard let choice = step.choice.take() else { return nil }
    stepNames.append(choice.name(step.input))
    coverage.noteTaken(choice)
    await choice.perform(step.input)
    return (choice.family, choice.origin)
  }

  // MARK: Launching and killing

  private func live(_ body: @MainActor (Run) async -> Void) async {
    var isDying = false
    await clock.run { _ in
      await launch()
      await check(after: nil, from: (Self.launchNode, "launch"))
      if !isOver { await body(self) }
      isDying = true
      await kill()
      app = nil
    } reporting: { [weak self] in
      if !isDying { self?.report(Finding(kind: "misuse at \($0.fileID):\($0.line)", message: $0.description)) }
    }
  }

  func relaunch() async {
    // A killed process does not get to complain.
    let before = finding
    await kill()
    if finding?.isHang != true { finding = before }
    await launch()
  }

  private func launch() async {
    lifetime = Lifetime(clock: clock)
    let work = lifetime.run { [self, killed = app.take()] in
      app = try await explorer.launch(killed)
    } catch: { [self] in
      report(Finding(kind: "launch", message: "Launching threw \($0)."))
    }
    await clock.settle()
    // It may wait for a request.
    for _ in 0..<1_000 where !work.isFinished && !isOver { await advanceToNextTimer() }
    if app == nil { report(Finding(kind: "launch", message: "Launching never finished.")) }
  }

  /// Stops everything on the clock, with no time passing. So a save that was not due yet is lost, as it would be.
  private func kill() async {
    let navigators = app.map(explorer.navigators) ?? []
    for saver in clock.activity.savers { (saver.object as? any StoreSaver)?.kill() }
    hosts = []
    builtByClosedWindows = []
    entries = [:]
    lifetime.end()
    for navigator in navigators { navigator.provider.dispatcher.lifetime.end() }
    app.flatMap(explorer.windows)?.lifetime.end()
    for navigator in navigators { navigator.lifetime.end() }
    for _ in 0..<100 where !Task.isCancelled {
      for timer in clock.timers.all { timer.scope.end() }
      for work in clock.activity.running.values.sorted(by: { $0.number > $1.number }) { work.cancel() }
      await clock.settle()
      if clock.timers.all.isEmpty, clock.activity.running.isEmpty { break }
    }
  }

  func advanceToNextTimer() async {
    await clock.advance(by: clock.timers.next.map { $0.deadline - clock.now } ?? .zero)
  }

  // MARK: Checks

  private func check(after family: String?, from origin: Choice.Origin?) async {
    guard !isOver, let app else { return }
    progress += 1
    if clock.network.requestCount > 0 { coverage.simulatesRequests = true }
    if clock.network.hasServer { coverage.simulatesServer = true }
    if updateHosts(of: app) { await clock.settle() }
    noteScreens(openedBy: family, from: origin)
    checkForLeaks()
    checkAccounts(of: app)
    for rule in explorer.invariants where !holds(rule) {
      report(Finding(kind: "rule \(rule.name)", message: "This rule is broken: \(rule.name)"))
    }
  }

  func holds(_ rule: Explorer<App>.Rule) -> Bool {
    guard let app else { return true }
    let viewModels = hosts.flatMap { host in
      host.navigator.state.entries.compactMap { host.navigator.entry($0.id)?.viewModel }
    }
    do {
      return try rule.holds(app, viewModels)
    } catch {
      report(Finding(kind: "error in \(rule.name)", message: "The rule \(rule.name.asLiteral) threw \(error)."))
      return false
    }
  }

  /// Returns whether a window has opened or closed.
  private func updateHosts(of app: App) -> Bool {
    let old = hosts
    let navigators = explorer.navigators(app)
    let closed = old.filter { host in !navigators.contains { $0 === host.navigator } }
    builtByClosedWindows += closed.map(\.navigator.built)
    hosts = navigators.map { navigator in old.first { $0.navigator === navigator } ?? makeHost(navigator) }
    for host in hosts {
      host.isNarrow = isNarrow
      host.holdsTransitions = holdsTransitions
    }
    return !closed.isEmpty || hosts.count != old.count
  }

  private func makeHost(_ navigator: Navigator) -> TestHost {
    for route in navigator.routes.types { coverage.noteRegistered("\(route)") }
    // Cancelled work may well ask on its way out. Anything else that asks for a closed screen has outlived it.
    navigator.ignoredRequests.subscribe(in: lifetime) { [weak self] request in
      guard let entry = request.router, self?.entries[entry] == false, !Task.isCancelled else { return }
      let remedy = "Start its work and subscriptions in `router.lifetime`."
      self?.report(
        Finding(kind: "outlives at \(request.site)", message: "Work has outlived its screen. \(request) \(remedy)"))
    }
    return TestHost(navigator)
  }

  private func noteScreens(openedBy family: String?, from origin: Choice.Origin?) {
    let before = exchange(&entries, with: entries.mapValues { _ in false })
    for entry in hosts.flatMap(\.navigator.state.entriesAndFlows) {
      entries[entry.id] = true
      if before[entry.id] == nil { coverage.noteShown("\(type(of: entry.route))", by: family, from: origin) }
    }
  }

  private func checkForLeaks() {
    // Departing screens are kept until their transition ends or a lock lifts, and windows may share an object.
    guard hosts.allSatisfy({ $0.isAtRest && !$0.navigator.state.isLocked }) else { return }
    let built = exchange(&builtByClosedWindows, with: []) + hosts.map(\.navigator.built)
    guard let survivor = BuiltObjects.takeSurvivors(of: built).first else { return }
    let remedy = "Look for a retain cycle, or for a Task or subscription that is not in `router.lifetime`."
    report(Finding(kind: "leak of \(survivor)", message: "\(survivor) was not freed when its screen closed. \(remedy)"))
  }

  private func reportHang() {
    let busy = clock.activity.running.values.filter(\.isBusy).min { "\($0.site)" < "\($1.site)" }
    let problem =
      if let busy, busy.isFinished {
        "The work started at \(busy.site) was cancelled, and never returned. It has outlived its owner."
      } else if let busy {
        "The work started at \(busy.site) waits for an answer that never comes. If that is meant, use `Work.idling`."
      } else {
        "The app never came to rest."
      }
    report(
      Finding(kind: "hang at \(busy.map { "\($0.site)" } ?? "")", message: problem, needsEnding: true, isHang: true))
  }
}
