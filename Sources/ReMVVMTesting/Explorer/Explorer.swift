/// Uses a whole app as a tireless user would, with no views and in virtual time, and reports the first thing that goes
/// wrong as a few steps that can be replayed.
///
///     let explorer = Explorer(navigator: \.navigator) { _ in Shop() }
///     explorer.moves(of: CartModel.self) { cart, moves in
///       moves.add("remove", cart.items.ids) { cart.remove($0) }
///       moves.add("pay") { cart.pay() }
///     }
///     explorer.always("The total is not negative") { $0.store.state.total >= 0 }
///     await explorer.explore(steps: 5_000, seed: 1)
///
/// It mixes those moves with gestures, answers to alerts, double taps, changes of width, slow animations, time, slow and
/// failing requests, and relaunches. With no rules at all it finds leaks, misuse, unhandled errors, questions that are
/// never answered, work that outlives its screen, screens with no way out, and rows that the server does not have.
///
/// The app must do the same whenever it is given the same steps.
@MainActor public final class Explorer<App> {
  struct Rule {
    let name: String
    /// Is given the app, and the view models of its open screens.
    let holds: @MainActor (App, [Any]) throws -> Bool
  }

  /// What it types into the fields of a prompt.
  public var promptTexts: [String] = ["", " ", "Text"]
  /// How long one step may take to settle, in real time. Work that is still busy then counts as never finishing.
  public var timeout: Duration = .seconds(10)

  let launch: @MainActor (App?) async throws -> App
  let navigators: @MainActor (App) -> [Navigator]
  private(set) var windows: @MainActor (App) -> Windows? = { _ in nil }
  /// Each returns whether it is for that view model.
  private(set) var screenMoves: [@MainActor (Any, ExplorerMoves<App>) -> Bool] = []
  private(set) var appMoves: [@MainActor (App, ExplorerMoves<App>) -> Void] = []
  private(set) var invariants: [Rule] = []
  private(set) var goals: [Rule] = []
  var accountRules: AccountRules?

  /// Explores an app that has one window.
  ///
  /// - Parameters:
  ///   - navigator: Finds the app's navigator.
  ///   - launch: Makes the app, on the current clock. It is given `nil` for a fresh install. After a kill it is given the
  ///     dead app, to take its storage and its server from.
  public init(
    navigator: KeyPath<App, Navigator>, launch: @escaping @MainActor (App?) async throws -> App
  ) {
    self.launch = launch
    navigators = { [$0[keyPath: navigator]] }
  }

  /// Explores an app that has several windows, and opens, closes and switches between them too.
  public init(windows: KeyPath<App, Windows>, launch: @escaping @MainActor (App?) async throws -> App) {
    self.launch = launch
    navigators = { $0[keyPath: windows].navigators }
    self.windows = { $0[keyPath: windows] }
  }

  // MARK: Describing the app

  /// Says what the user can do on each screen whose view model is a `ViewModel`.
  ///
  /// `offer` is called before every step in which such a screen is visible, so it can leave out a disabled button. It must
  /// change nothing itself.
  public func moves<ViewModel>(
    of type: ViewModel.Type, _ offer: @escaping @MainActor (ViewModel, _ moves: ExplorerMoves<App>) -> Void
  ) {
    screenMoves.append { viewModel, moves in (viewModel as? ViewModel).map { offer($0, moves) } != nil }
  }

  /// Says what can happen whatever is shown: a link, a menu command, the network going down.
  public func moves(_ offer: @escaping @MainActor (App, _ moves: ExplorerMoves<App>) -> Void) {
    appMoves.append(offer)
  }

  /// Adds a rule that must hold after every step.
  public func always(_ rule: String, _ holds: @escaping @MainActor (App) throws -> Bool) {
    invariants.append(Rule(name: rule) { app, _ in try holds(app) })
  }

  /// Adds a rule that must hold after every step, for each open screen whose view model is a `ViewModel`.
  public func always<ViewModel>(
    _ rule: String, on type: ViewModel.Type, _ holds: @escaping @MainActor (ViewModel, App) throws -> Bool
  ) {
    invariants.append(Rule(rule, onEach: holds))
  }

  /// Adds a rule that must come to hold within ten minutes of the app's time, once the user stops.
  public func eventually(_ rule: String, _ holds: @escaping @MainActor (App) throws -> Bool) {
    goals.append(Rule(name: rule) { app, _ in try holds(app) })
  }

  /// Adds a rule that must come to hold in the same way, for each open screen whose view model is a `ViewModel`.
  public func eventually<ViewModel>(
    _ rule: String, on type: ViewModel.Type, _ holds: @escaping @MainActor (ViewModel, App) throws -> Bool
  ) {
    goals.append(Rule(rule, onEach: holds))
  }

  // MARK: Running

  /// Takes at least `steps` steps, in runs of up to 200 from a fresh install each. At the first problem it stops, shrinks
  /// that run, and fails the test with its steps.
  ///
  /// The same seed gives the same exploration.
  @discardableResult public func explore(
    steps: Int, seed: UInt64, file: StaticString = #filePath, line: UInt = #line
  ) async -> Exploration {
    let coverage = Coverage()
    let chooser = StepChooser(seed: seed)
    while coverage.stepCount < steps, !Task.isCancelled {
      let outcome = await Run.perform(of: self, coverage: coverage, timeout: timeout) { run in
        if coverage.simulatesRequests, chooser.tossCoin() { await run.take(named: Run<App>.slowReplies) }
        for _ in 0..<chooser.beginRun(ofAtMost: steps - coverage.stepCount) {
          guard let step = chooser.choose(from: run.choices(), by: coverage) else { break }
          await run.take(step)
          if run.isOver || run.hasStalled { break }
        }
        await run.end()
      }
      guard let finding = outcome.finding else { continue }
      var shrinker = Shrinker(explorer: self, finding: finding)
      let failure = await shrinker.shrink(outcome.stepNames)
      fail(
        "After \(coverage.stepCount) steps with seed \(seed), the explorer found this.\n\(failure)",
        at: CallSite(file, line))
      return Exploration(coverage, failure: failure)
    }
    if accountRules != nil, !coverage.hasSeenAccountText {
      let remedy = "Give `accounts` texts that the app's data has."
      fail("No account's text was ever seen, so none could be seen to leak. \(remedy)", at: CallSite(file, line))
    }
    return Exploration(coverage, failure: nil)
  }

  /// Takes the steps of a failure from a fresh install, with all of the explorer's checks. It is a regression test.
  ///
  /// The test also fails if a step cannot be taken.
  public func replay(_ steps: [String], file: StaticString = #filePath, line: UInt = #line) async {
    var problem: String?
    let outcome = await Run.perform(of: self, coverage: Coverage(), timeout: timeout) { run in
      for (number, name) in steps.enumerated() where !run.isOver {
        guard await run.take(named: name) else {
          let possible = run.choices().map { $0.name(0) }.joined(separator: "\n  ")
          problem = "Step \(number + 1), \(name.asLiteral), cannot be taken. Steps like these can:\n  \(possible)"
          return
        }
      }
      await run.end()
    }
    if let finding = outcome.finding {
      problem = Exploration.Failure(problem: finding.message, steps: outcome.stepNames, replays: true).description
    }
    if let problem { fail(problem, at: CallSite(file, line)) }
  }
}

extension Explorer.Rule {
  fileprivate init<ViewModel>(_ name: String, onEach holds: @escaping @MainActor (ViewModel, App) throws -> Bool) {
    self.init(name: name) { app, viewModels in
      try viewModels.compactMap { $0 as? ViewModel }.allSatisfy { try holds($0, app) }
    }
  }
}
