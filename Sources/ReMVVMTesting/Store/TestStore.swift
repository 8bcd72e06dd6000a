/// Which of the actions that follow a sent one a ``TestStore`` requires the test to receive.
public enum ActionChecking: Sendable {
  /// Every action must be received, in order. A `send` or `receive` without a `change` closure must not change the
  /// state.
  case all
  /// Actions that the test does not receive are skipped. Without a `change` closure, the state is not checked.
  case named
}

/// Runs a real store one action at a time, and fails the test at the caller's line on anything unexpected.
///
///     let test = TestStore(with: AppState(), reducer: reducer, middleware: [SearchMiddleware(api: .sample)])
///     await test.send(Search(text: "swift")) { $0.isSearching = true }
///     await test.advance(by: .milliseconds(300))
///     await test.receive(Found.self) { $0 = AppState(results: ["swift"]) }
///     await test.finish()
///
/// State and actions are compared by what they store, so they need no `==`, and are not misled by one. Every step lets
/// work settle, and fails on any `Misuse`. A test that never calls ``finish(file:line:)`` fails.
@MainActor public final class TestStore<State> {
  /// The store under test. An action that is dispatched to it directly must be received by the test.
  public let store: Store<State>
  /// How long work may take to settle, in real time. After that the test fails, and the store's work is cancelled.
  public var timeout: Duration = .seconds(30)

  private let clock: ManualClock
  private let checking: ActionChecking
  private let queue: ActionQueue<State>
  private let origin: CallSite
  private var misuses: [Misuse] = []
  private var hasTimedOut: Bool = false
  private var isFinished: Bool = false

  /// Tests a store that the app's own code has built. It must run on a ``ManualClock``, as under the `.remvvm` trait.
  public init(
    _ store: Store<State>, checking: ActionChecking = .all, file: StaticString = #filePath, line: UInt = #line
  ) {
    self.store = store
    self.checking = checking
    clock = store.lifetime.clock as? ManualClock ?? ManualClock()
    queue = ActionQueue(of: store)
    origin = CallSite(file, line)
    if clock !== store.lifetime.clock {
      fail("The store runs in real time. Give it a ManualClock. \(manualClockAdvice)", at: origin)
    }
  }

  /// Tests a new store, which runs on the test's ``ManualClock`` or else on one of its own.
  public convenience init(
    with state: State, reducer: AnyReducer<State>, middleware: [any AnyMiddleware] = [],
    checking: ActionChecking = .all, file: StaticString = #filePath, line: UInt = #line
  ) {
    let report: @MainActor (Misuse) -> Void = { fail("\($0.problem) \($0.remedy)", at: CallSite(file, line)) }
    let store = Misuse.reporting(to: report) {
      Store(with: state, reducer: reducer, middleware: middleware, clock: ManualClock.currentOrNew)
    }
    self.init(store, checking: checking, file: file, line: line)
  }

  deinit {
    guard !isFinished else { return }
    fail("The test store was never finished, so its leftovers went unchecked. End with `await finish()`.", at: origin)
  }

  /// Dispatches `action`, and checks the state right after it, before any action that follows.
  ///
  /// An action that middleware drops changes nothing. Nor does one that middleware delays past other actions or until a
  /// later time: receive that action when the middleware passes it on.
  ///
  /// - Parameters:
  ///   - action: The action.
  ///   - fileID: The caller's file, for traces.
  ///   - file: The file in which a failure is shown.
  ///   - line: The line at which it is shown.
  ///   - change: Edits the state before the action into the state that is expected after it.
  public func send(
    _ action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID,
    file: StaticString = #filePath, line: UInt = #line, change: ((inout State) -> Void)? = nil
  ) async {
    await run(at: CallSite(file, line))
    discardUnreceived(at: CallSite(file, line))
    let before = store.state
    await run(at: CallSite(file, line)) { queue.sending { store.dispatch(action: action, fileID: fileID, line: line) } }
    guard let trace = queue.lastSent else { return }
    check(from: before, to: queue.takeSent()?.after ?? before, by: trace, change, at: CallSite(file, line))
  }

  /// Checks that an action of a type came next, whether it was reduced or dropped, and the state right after it.
  ///
  /// - Parameters:
  ///   - type: The action's type, or a protocol that it conforms to.
  ///   - file: The file in which a failure is shown.
  ///   - line: The line at which it is shown.
  ///   - change: Edits the state before the action into the state that is expected after it.
  /// - Returns: The action, or `nil` if it did not come.
  @discardableResult public func receive<Action>(
    _ type: Action.Type, file: StaticString = #filePath, line: UInt = #line, change: ((inout State) -> Void)? = nil
  ) async -> Action? {
    await run(at: CallSite(file, line))
    return take("\(type)", change, at: CallSite(file, line)) { $0 is Action } as? Action
  }

  /// Checks that an action equal to `action` came next, and the state right after it.
  public func receive<Action: StoreAction>(
    _ action: Action, file: StaticString = #filePath, line: UInt = #line, change: ((inout State) -> Void)? = nil
  ) async {
    await run(at: CallSite(file, line))
    take("\(action)", change, at: CallSite(file, line)) { differences(action, $0, at: "action").isEmpty }
  }

  /// Advances the store's clock. The actions that this causes can then be received.
  public func advance(by duration: Duration, file: StaticString = #filePath, line: UInt = #line) async {
    await run(for: duration, at: CallSite(file, line))
  }

  /// Fails the test if anything is left: unreceived actions, actions held by middleware, unfinished work or timers.
  /// Then cancels all of it.
  ///
  /// If work is meant to run indefinitely, call `store.lifetime.end()` first.
  public func finish(file: StaticString = #filePath, line: UInt = #line) async {
    isFinished = true
    await run(at: CallSite(file, line))
    discardUnreceived(at: CallSite(file, line))
    let isRelated = store.lifetime.scope.hasSameRoot
    let leftovers =
      clock.leftovers(work: { isRelated($0.scope) }, timers: { isRelated($0.scope) })
      + queue.inProgress.values.sorted { $0.id < $1.id }.map { "Middleware still holds \($0.summary)." }
    let problem = "The store has not finished. Advance its clock, or end its lifetime first."
    if !leftovers.isEmpty { fail(problem, leftovers, at: CallSite(file, line)) }
    store.lifetime.end()
  }

  private func run(for duration: Duration = .zero, at location: CallSite, _ start: () -> Void = {}) async {
    await clock.run { clock in
      start()
      guard !hasTimedOut, await !clock.advance(by: duration, timeout: timeout, at: location) else { return }
      hasTimedOut = true
      store.lifetime.end()
    } reporting: { [weak self] in
      self?.misuses.append($0)
    }
    for misuse in exchange(&misuses, with: []) { fail("\(misuse)", at: location) }
  }

  @discardableResult private func take(
    _ name: String, _ change: ((inout State) -> Void)?, at location: CallSite,
    where matches: (any StoreAction) -> Bool
  ) -> (any StoreAction)? {
    guard let index = queue.completed.firstIndex(where: { matches($0.trace.action) }) else {
      let summary = queue.completed.isEmpty ? "no action came. Does the clock need to advance?" : "only these came:"
      fail("Expected \(name), but \(summary)", queue.completed.map(\.trace.summary), at: location)
      // Treat the first action as having come instead of the expected one, so that it does not fail the next check too.
      if checking == .all { queue.completed = Array(queue.completed.dropFirst()) }
      return nil
    }
    if checking == .all, index > 0 {
      fail("Expected \(name) next, but these came first:", queue.completed[..<index].map(\.trace.summary), at: location)
    }
    let match = queue.completed[index]
    queue.completed.removeFirst(index + 1)
    check(from: match.before, to: match.after, by: match.trace, change, at: location)
    return match.trace.action
  }

  private func check(
    from before: State, to after: State, by trace: ActionTrace,
    _ change: ((inout State) -> Void)?, at location: CallSite
  ) {
    guard checking == .all || change != nil else { return }
    var expected = before
    change?(&expected)
    let differences = differences(expected, after, at: "state")
    guard !differences.isEmpty else { return }
    let hint: [String] =
      switch trace.phase {
      case .began: ["Middleware holds it back."]
      case .dropped: ["It was dropped by \(trace.middleware.last ?? "an ended dispatcher")."]
      case .reduced: trace.reducers.isEmpty ? ["No reducer handles it."] : []
      }
    fail("The state after \(type(of: trace.action)) is not as expected:", differences + hint, at: location)
  }

  private func differences(_ expected: Any, _ actual: Any, at path: String) -> [String] {
    var differences = Differences()
    return differences.compare(expected, actual, at: path)
  }

  private func discardUnreceived(at location: CallSite) {
    let unreceived = exchange(&queue.completed, with: [])
    guard checking == .all, !unreceived.isEmpty else { return }
    fail("These actions were not received:", unreceived.map(\.trace.summary), at: location)
  }
}
