/// The monotonic time of a tree of lifetimes. It also knows when their work has settled.
///
/// Operators take their time from the lifetime that subscribes, so giving a store or a lifetime the `ManualClock` of
/// `ReMVVMTesting` puts everything under it on virtual time. That is the only subclass there can be.
@MainActor open class AppClock {
  /// Real time, which goes on while the device sleeps.
  public nonisolated static let system: AppClock = AppClock(isManual: false)

  /// The clock that new lifetimes and stores take: ``system``, unless the task is inside ``asCurrent(_:)-(()->Value)``.
  public nonisolated static var current: AppClock { scoped.wrappedValue }

  private nonisolated static let scoped: TaskLocal<AppClock> = TaskLocal(wrappedValue: .system)

  /// Whether the device is online, for everything on this clock.
  public private(set) final lazy var device: DeviceStatus = DeviceStatus()

  package let activity: Activity = Activity()
  final var edits: EditBatch.Log = EditBatch.Log()
  package let timers: TimerQueue
  /// What a manual clock reads. It is at most `Duration.longest`.
  package nonisolated let manualTime: Locked<Duration> = Locked(.zero)
  /// `nil` for a manual clock.
  private nonisolated let systemTime: SystemTime?

  package nonisolated init(isManual: Bool) {
    timers = TimerQueue()
    systemTime = isManual ? nil : SystemTime(timers: timers)
  }

  /// The time since the clock started.
  public final var now: Duration { nowOnAnyThread }

  package final nonisolated var nowOnAnyThread: Duration { systemTime?.now ?? manualTime.value }

  /// Suspends for `duration` of this clock's time. Any duration is valid, however long.
  ///
  /// - Throws: `CancellationError` if the task is cancelled.
  public final func sleep(for duration: Duration) async throws {
    try await sleep(until: now + duration.clamped)
  }

  final func sleep(until deadline: Duration) async throws {
    let lifetime = Lifetime(clock: self)
    defer { lifetime.end() }
    await wait(for: addTimer(at: deadline, in: lifetime.scope))
    try Task.checkCancellation()
  }

  /// Returns once everything on this clock has settled, or when the calling task is cancelled.
  ///
  /// Settled means that no action is queued, and no work is running but that which waits for the user, an endless
  /// stream or the manual clock. Only work that a ``Lifetime`` runs is seen. One piece of work counts as waiting as soon
  /// as any of its child tasks does, so give parallel branches a `run` each.
  public final func settle() async {
    await activity.settle()
  }

  /// Makes this the ``current`` clock for `body` and the tasks that it starts.
  public final func asCurrent<Value>(_ body: () throws -> Value) rethrows -> Value {
    try Self.scoped.withValue(self, operation: body)
  }

  /// Makes this the ``current`` clock for an asynchronous `body` and the tasks that it starts.
  public final func asCurrent<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Value {
    try await Self.scoped.withValue(self) { try await body() }
  }

  /// Runs `job` on a later turn of the main actor. Settling waits for it, and for what it sets off in the same way.
  package final nonisolated func later(_ job: @escaping @MainActor () -> Void) {
    Task { @MainActor in
      activity.recordEvent()
      job()
    }
  }

  /// Runs `job` at once if the caller is on the main actor, and otherwise `later`.
  package final nonisolated func nowOrLater(_ job: @escaping @MainActor () -> Void) {
    if MainQueue.isCurrent { MainActor.assumeIsolated(job) } else { later(job) }
  }

  fileprivate final func schedule(
    at deadline: Duration, in scope: Scope, kind: TimerKind, _ action: @escaping @MainActor () -> Void
  ) {
    guard systemTime != nil else {
      // A real timer's task has these. A manual timer fires in the test's task, so it has to bring them along.
      return timers.add(at: deadline, in: scope, kind: kind) {
        [cause = ActionCause.current, group = WorkGroup.current.wrappedValue, origin = Origin()] in
        WorkGroup.current.withValue(group) { Origin.with(origin) { ActionCause.with(cause, action) } }
      }
    }
    let work = Work(in: scope, at: CallSite(#fileID, #line))
    let timer = addTimer(at: deadline, in: work.scope)
    work.start { [self] in
      if kind == .endless { await timer.value(isOpenEnded: true) } else { await wait(for: timer) }
      return action
    }
  }

  private func addTimer(at deadline: Duration, in scope: Scope) -> Promise<Void> {
    let timer = Promise<Void>()
    timers.add(at: deadline, in: scope) { timer.fulfil(()) }
    systemTime?.scheduleWakeUp()
    return timer
  }

  /// Real time passes by itself, so work that waits for it stays busy: the promise must not see the work.
  private func wait(for timer: Promise<Void>) async {
    let idleWork = systemTime == nil ? Work.current.wrappedValue : nil
    await Work.current.withValue(idleWork) { await timer.value(isOpenEnded: false) }
  }
}

extension Scope {
  /// Calls `action` once, when the clock reads `deadline`, unless this scope has ended.
  ///
  /// In real time, two timers that are due within a moment of each other may fire in either order, and a timer holds
  /// up settling unless it is one of an endless series.
  package func schedule(at deadline: Duration, kind: TimerKind = .single, _ action: @escaping @MainActor () -> Void) {
    if !isEnded { clock.schedule(at: deadline, in: self, kind: kind, action) }
  }

  /// Sets a timer in a new child scope. Ending that scope cancels the timer, and it ends by itself as the timer fires.
  @discardableResult package func schedule(
    after delay: Duration, kind: TimerKind = .single, _ action: @escaping @MainActor () -> Void
  ) -> Scope {
    let timer = child()
    timer.schedule(at: clock.now + delay.clamped, kind: kind) {
      timer.end()
      action()
    }
    return timer
  }
}
