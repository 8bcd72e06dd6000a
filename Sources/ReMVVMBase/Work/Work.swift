/// A handle on async work that a ``Lifetime`` runs. Letting go of the handle does nothing.
@MainActor public final class Work {
  /// The work that the current task belongs to.
  static let current = TaskLocal<Work?>(wrappedValue: nil)

  /// Ends when the work is cancelled, or is about to deliver.
  package let scope: Scope
  package let site: CallSite
  /// Lets the work that is queued behind this one go, or closes the lane.
  var didReturn: (@MainActor () -> Void)?
  /// The work that this one is queued behind, until that has returned.
  private(set) var ahead: Work?

  private var task: Task<Void, Never>?
  private var wasCancelled = false
  private var waits = 0
  package private(set) var isBusy = false
  private let openEnded: Scope

  init(in parent: Scope, at site: CallSite) {
    self.site = site
    scope = parent.child()
    openEnded = scope.child()
  }

  /// Whether it has delivered its outcome, or was cancelled.
  public var isFinished: Bool { scope.isEnded }

  /// Cancels it. From now on it delivers neither value nor error, even if it ignores the cancellation.
  public func cancel() {
    scope.end()
  }

  /// Returns once it has delivered its outcome or was cancelled, or when the calling task is cancelled.
  public func wait() async {
    Self.current.wrappedValue?.depend(on: self)
    await scope.ending()
  }

  /// Runs a wait that may never end, such as a loop over an endless stream, without holding up
  /// ``AppClock/settle()`` or a caller that awaits an action.
  ///
  ///     lifetime.run {
  ///       await Work.idling { for await status in network.statuses { dispatcher.dispatch(action: status) } }
  ///     }
  ///
  /// The library's own waits (signals, flows, alerts) are marked already.
  public static func idling<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Value {
    let work = current.wrappedValue
    work?.beginWait(isOpenEnded: true)
    defer { work?.endWait() }
    return try await body()
  }
}

extension Work {
  /// Whether its task exists and has not returned. Cancelled work runs until it notices.
  var isRunning: Bool { task != nil }

  /// Calls `action` if the work, which must have started, is cancelled before it delivers.
  package func onCancel(_ action: @escaping @MainActor () -> Void) {
    scope.child { [self] in if isRunning { action() } }
  }

  /// Runs `operation` in a new task. Its result is the delivery, which is made only if the work still stands.
  ///
  /// Queued work gets its task at once too, so that it has the task-local values of its own caller.
  func start(behind ahead: Work? = nil, _ operation: @escaping @MainActor () async -> (@MainActor () -> Void)) {
    if let ahead { queue(behind: ahead) }
    let task = Task { @MainActor in
      await self.ahead?.task?.value
      await Self.current.withValue(self) {
        let deliver = isFinished ? nil : await operation()
        finish(with: deliver)
      }
    }
    self.task = task
    scope.tree.root?.tasks[ObjectIdentifier(self)] = task
    scope.clock.activity.running[ObjectIdentifier(self)] = self
    scope.child { [self] in
      wasCancelled = true
      self.task?.cancel()
      updateActivity()
    }
    updateActivity()
  }

  private func queue(behind other: Work) {
    ahead = other
    depend(on: other)
    other.didReturn = { [self] in
      ahead = nil
      updateActivity()
    }
  }

  /// Waiting for work that may never end is itself a wait that may never end.
  private func depend(on other: Work) {
    other.openEnded.child { [weak self, scope = other.scope] in if !scope.isEnded { self?.openEnded.end() } }
  }

  private func finish(with deliver: (@MainActor () -> Void)?) {
    let wasCancelled = isFinished
    task = nil
    scope.tree.root?.tasks[ObjectIdentifier(self)] = nil
    scope.clock.activity.running[ObjectIdentifier(self)] = nil
    scope.end()
    if !wasCancelled { deliver?() }
    didReturn.take()?()
    updateActivity()
  }

  func beginWait(isOpenEnded: Bool) {
    waits += 1
    if isOpenEnded { openEnded.end() }
    updateActivity()
  }

  func endWait() {
    waits -= 1
    updateActivity()
  }

  /// Returns once it has finished, or has begun a wait that may never end.
  func waitUnlessOpenEnded() async {
    await openEnded.ending()
  }

  private func updateActivity() {
    guard isBusy != (isRunning && ahead == nil && (waits == 0 || wasCancelled)) else { return }
    isBusy.toggle()
    scope.clock.activity.busyCount += isBusy ? 1 : -1
  }
}

extension Scope {
  fileprivate func ending() async {
    let promise = Promise<Void>()
    let watch = child { promise.fulfil(()) }
    await promise.value(isOpenEnded: false)
    watch.end()
  }
}
