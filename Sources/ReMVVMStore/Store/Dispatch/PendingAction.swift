/// One action on its way through the middleware. An action that meets none, and is not traced, does not need one.
///
/// It ends exactly once: it is reduced, or dropped. If middleware keeps its interceptor, it is suspended until `next`
/// puts it back in the store's queue.
@MainActor @usableFromInline final class PendingAction {
  /// What pending actions need of their store. The closures hold it weakly, and do nothing once it is deallocated.
  @MainActor @usableFromInline final class StoreCallbacks {
    @usableFromInline var slots: @MainActor (any StoreAction) -> [MiddlewareSlot] = { _ in [] }
    @usableFromInline var reduce: @MainActor (any StoreAction, ActionHistory?) -> Void = { _, _ in }
    @usableFromInline var resume: @MainActor (PendingAction, CallSite) -> Void = { _, _ in }
    /// Returns a closure that notifies the commit hook of a drop, or `nil` if nothing is on the hook.
    @usableFromInline var dropReporter: @MainActor (any StoreAction, ActionHistory?) -> (@MainActor () -> Void)? = {
      _, _ in nil
    }

    @usableFromInline init() {}
  }

  private enum Stage {
    case running
    case suspended
    case reduced
  }

  let store: StoreCallbacks
  /// The action is dropped if this ends before it is reduced.
  private let owner: Scope?
  /// The middleware that is left for this action starts at `slots[nextSlot]`.
  private var slots: [MiddlewareSlot]
  private var nextSlot = 0
  /// The position, among all the store's middleware, of the last that it reached.
  private var position = 0
  private var stage = Stage.running
  private var lateDrop: LateDrop?

  // Unchecked for the `chain` benchmark. Safe, since no access releases anything: a replaced action and each completion
  // are moved out first, and the record is set once.
  @exclusivity(unchecked) private(set) var action: any StoreAction
  @exclusivity(unchecked) @usableFromInline private(set) var actionType: Any.Type
  @exclusivity(unchecked) private var history: ActionHistory?
  @exclusivity(unchecked) var completions: [@MainActor () -> Void] = []

  @usableFromInline init(
    _ action: any StoreAction, slots: [MiddlewareSlot], owner: Scope?, history: ActionHistory?, store: StoreCallbacks
  ) {
    self.action = action
    self.slots = slots
    self.owner = owner
    self.history = history
    self.store = store
    actionType = type(of: action)
  }

  /// Takes the action as far as it goes for now.
  @usableFromInline func run() {
    if stage == .suspended {
      stage = .running
      lateDrop.take()?.cancel()
      findSlots()
    }
    if let id = history?.trace?.id { ActionCause.with(id, advance) } else { advance() }
    // No middleware has kept the interceptor, so if the action has not been reduced it never will be.
    if stage == .running { store.dropReporter(action, history)?() }
  }

  @usableFromInline func runInsideItsAnimator() {
    if let animator = history?.animator { animator(run) } else { run() }
  }

  /// Gives the action to the next middleware or, after the last, to the reducers.
  func advance() {
    guard owner?.isEnded != true else { return }
    guard nextSlot < slots.count else { return reduce() }
    let slot = slots[nextSlot]
    nextSlot += 1
    position = slot.position
    history?.trace?.middleware.append(slot.name)
    slot.receive(self)
  }

  func suspend() {
    stage = .suspended
    lateDrop = store.dropReporter(action, history).map(LateDrop.init)
    // Middleware that keeps the interceptor would otherwise retain itself.
    extendLifetime(exchange(&slots, with: []))
  }

  func replaceAction(with replacement: any StoreAction) {
    let replaced = exchange(&action, with: replacement)
    actionType = type(of: replacement)
    if history == nil { history = ActionHistory(replaced, trace: nil) }
    history?.trace?.action = replacement
    if stage == .running { findSlots() }
    extendLifetime(replaced)
  }

  private func findSlots() {
    let remaining = store.slots(action).filter { $0.position > position }
    withExtendedLifetime(exchange(&slots, with: remaining)) { nextSlot = 0 }
  }

  private func reduce() {
    stage = .reduced
    store.reduce(action, history)
    while let completion = completions.popLast() { completion() }
  }
}

/// Reports a drop if a suspended action is deallocated, which may happen on any thread.
@MainActor private final class LateDrop {
  private var report: (@MainActor () -> Void)?

  init(report: @escaping @MainActor () -> Void) {
    self.report = report
  }

  deinit {
    if let report { Task { @MainActor in report() } }
  }

  func cancel() {
    extendLifetime(report.take())
  }
}

/// What few actions need: the past of one that is traced or replaced, for the commit hook, and an animator.
/// Keeping these apart makes every other `PendingAction` smaller.
@MainActor @usableFromInline final class ActionHistory {
  let dispatched: any StoreAction
  var trace: ActionTrace?
  var animator: Animator?

  init(_ dispatched: any StoreAction, trace: ActionTrace?) {
    self.dispatched = dispatched
    self.trace = trace
  }
}
