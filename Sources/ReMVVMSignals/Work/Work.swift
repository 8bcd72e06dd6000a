/// A handle on async work that a ``Lifetime`` runs. Releasing the handle does nothing.
@MainActor public final class Work {
  // Invariants:
  // - Finished and running are independent. Work is finished once `scope` has ended, and then it delivers nothing. It
  //   is running from `start` until its task returns, which for cancelled work may be much later.
  // - Work is busy, and counted in its clock's `busyCount`, exactly while it is running, is not queued, and is either
  //   cancelled or not in one of the library's waits. Every change to one of those calls `updateActivity()`.
  // - Work is open-ended from when it begins a wait that may never end, or has to wait for open-ended work. It stays so.
  // - The work under one key is a list, linked by `ahead` and `behind`. Only the first runs its operation, and it leaves
  //   the list when its task returns.

  /// The work that the current task belongs to.
  static let current: TaskLocal<Work?> = TaskLocal(wrappedValue: nil)

  package var isCurrent: Bool { Self.current.wrappedValue === self }
  package static var currentScope: Scope? { current.wrappedValue?.scope }

  /// Ends when the work is cancelled, or is about to deliver.
  package let scope: Scope
  package let site: CallSite
  /// Its place among the work of its clock, so that no order is left to hashing.
  package let number: Int
  /// Ends when the work is finished or open-ended. It is what `dispatchAndWait` waits for.
  let awaitedScope: Scope

  private(set) var ahead: Work?
  private var behind: Work?
  /// The task, while it waits for the work ahead.
  private var queuedTask: CheckedContinuation<Void, Never>?
  /// Called when the task returns with no work queued behind it.
  var onQueueEmpty: (@MainActor () -> Void)?
  /// Called once: when the work is cancelled, or after it has delivered.
  var onFinish: (@MainActor () -> Void)?
  /// Calls the closure that delivers, and is released when the work is finished.
  package var wrapDelivery: (@MainActor (@escaping @MainActor () -> Void) -> Void)?
  /// Where the callers of `Lifetime.runShared` find the outcome.
  var sharedResult: (any AnySharedResult)?
  /// Whether nobody minds if it is cancelled now. See `AppClock.reportingLostWork`.
  package var isExpendable: Bool = true

  private let origin: Origin = Origin()
  private var task: Task<Void, Never>?
  private let startingTaskID: Int? = currentTaskID
  private var wasCancelled: Bool = false
  private var waitCount: Int = 0
  package private(set) var isOpenEnded: Bool = false
  /// Other work that has called `wait()` on this one.
  private var waiters: [Work] = []
  package private(set) var isBusy: Bool = false

  init(in parent: Scope, at site: CallSite) {
    self.site = site
    number = parent.clock.activity.nextWorkNumber()
    scope = parent.child()
    awaitedScope = scope.child()
  }

  /// Whether it has delivered its outcome, or was cancelled.
  public var isFinished: Bool { scope.isEnded }

  /// Cancels it. From now on it delivers neither value nor error, even if it ignores the cancellation.
  public func cancel() {
    scope.end()
  }

  /// Returns once it has delivered its outcome or was cancelled, or when the calling task is cancelled.
  public func wait() async {
    if let caller = Self.current.wrappedValue { addWaiter(caller) }
    await scope.waitUntilEnded()
  }

  /// Runs a wait that may never end, such as a loop over an endless stream, without holding up
  /// ``AppClock/settle()`` or a caller that awaits an action.
  ///
  ///     lifetime.run {
  ///       await Work.idling { for await status in network.statuses { dispatcher.dispatch(action: status) } }
  ///     }
  ///
  /// The library's own waits (signals, flows, alerts) are marked already.
  ///
  /// On a manual clock, settling waits for what has been yielded to the stream. That needs iOS 18, macOS 15 or Linux.
  public static func idling<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Value {
    let clock = currentScope?.clock ?? .current
    guard clock !== AppClock.system, #available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *) else {
      return try await waiting(body)
    }
    clock.activity.idlingCount += 1
    defer { clock.activity.idlingCount -= 1 }
    return try await clock.activity.countingExecutor.prefer { try await waiting(body) }
  }

  private static func waiting<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Value {
    let work = current.wrappedValue
    work?.beginWait(isOpenEnded: true)
    defer { work?.endWait() }
    return try await body()
  }

  // MARK: Running

  /// While this is set, new work does not begin until it has ended.
  package static var gate: Scope?

  private var isRunning: Bool { task != nil }

  /// Whether it is unfinished, and was not begun for an account that has ended since.
  var canBeJoined: Bool { !isFinished && origin.era >= scope.tree.accountEra }

  /// Whether the caller is its operation. `current` cannot say, since a task that the operation starts inherits that.
  var isCurrentTask: Bool { isRunning && currentTaskID == task?.hashValue }

  /// Calls `action` if the work, which must have started, is cancelled before it delivers.
  package func onCancel(_ action: @escaping @MainActor () -> Void) {
    scope.child { [self] in if isRunning { action() } }
  }

  /// Runs `operation` in a new task. It returns the closure that delivers, which is called unless the work was cancelled.
  ///
  /// Queued work gets its task at once too, so that it has the task-local values of its own caller.
  func start(behind ahead: Work? = nil, _ operation: @escaping @MainActor () async -> (@MainActor () -> Void)) {
    if let ahead { queue(behind: ahead) }
    let task = Origin.with(origin) {
      Task { @MainActor [gate = Self.gate] in
        isExpendable = true
        await gate?.waitUntilEnded()
        if self.ahead != nil { await withCheckedContinuation { queuedTask = $0 } }
        await Self.current.withValue(self) {
          let deliver = isFinished ? nil : await operation()
          finish(with: deliver)
        }
      }
    }
    self.task = task
    scope.tree.root?.tasks[number] = task
    scope.clock.activity.running[ObjectIdentifier(self)] = self
    scope.child { [self] in
      wasCancelled = true
      if !isExpendable, startingTaskID == currentTaskID { scope.clock.activity.reportLostWork?(site) }
      self.task?.cancel()
      updateActivity()
      extendLifetime(wrapDelivery.take())
      if isRunning { onFinish.take()?() }
    }
    updateActivity()
  }

  /// Runs `body` on a later turn, with the caller's task-local values but not as part of the caller's work.
  package static func startUnownedTask(_ body: @escaping @MainActor () async -> Void) {
    current.withValue(nil) { _ = Task { await body() } }
  }

  private func queue(behind other: Work) {
    ahead = other
    other.behind = self
    other.onQueueEmpty = nil
    // Cancelled work is expected to return soon, unless it is still queued itself.
    if other.isOpenEnded, !other.isFinished || other.ahead != nil { markOpenEnded() }
  }

  private func finish(with deliver: (@MainActor () -> Void)?) {
    let wasCancelled = isFinished
    let wrap = wrapDelivery ?? { $0() }
    task = nil
    waiters = []
    scope.tree.root?.tasks[number] = nil
    scope.clock.activity.running[ObjectIdentifier(self)] = nil
    scope.end()
    if !wasCancelled {
      wrap {
        deliver?()
        self.onFinish.take()?()
      }
    }
    onFinish.take()?()
    if let next = behind.take() {
      next.ahead = nil
      next.updateActivity()
      next.queuedTask.take()?.resume()
    }
    onQueueEmpty.take()?()
    // Last, so that the clock is never idle between this work and what follows from it.
    updateActivity()
  }

  // MARK: Waiting

  func beginWait(isOpenEnded: Bool) {
    waitCount += 1
    if isOpenEnded, !isFinished { markOpenEnded() }
    updateActivity()
  }

  func endWait() {
    waitCount -= 1
    // It may stay idle, in an outer wait, and yet go on.
    scope.clock.activity.recordEvent()
    updateActivity()
  }

  private func addWaiter(_ waiter: Work) {
    guard !isFinished else { return }
    if isOpenEnded { waiter.markOpenEnded() } else { waiters.append(waiter) }
  }

  /// Marks this work and all that waits for it. It is a loop, because a queue may be as long as the user's data.
  private func markOpenEnded() {
    var pending = [self]
    while let work = pending.popLast() {
      guard !work.isOpenEnded else { continue }
      work.isOpenEnded = true
      work.awaitedScope.end()
      if let behind = work.behind { pending.append(behind) }
      if !work.isFinished { pending += work.waiters }
    }
  }

  private func updateActivity() {
    let isBusyNow = isRunning && ahead == nil && (waitCount == 0 || wasCancelled)
    guard isBusyNow != isBusy else { return }
    isBusy = isBusyNow
    scope.clock.activity.busyCount += isBusy ? 1 : -1
  }
}

extension Scope {
  /// Returns when this scope has ended, or the calling task is cancelled.
  func waitUntilEnded() async {
    let promise = Promise<Void>()
    let watch = child { promise.fulfil(()) }
    await promise.value(isOpenEnded: false)
    watch.end()
  }
}
