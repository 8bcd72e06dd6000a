/// One action on its way through the middleware. One that meets none, and needs nothing else kept, goes without.
///
/// It ends exactly once: it is reduced, or dropped. If middleware keeps its interceptor, it is suspended until `next`
/// puts it back in the store's queue.
@MainActor final class PendingAction {
  enum Stage {
    case running
    case suspended
    case reduced
  }

  /// Weak, since an interceptor must not retain the store. It is set only on suspension, as it slows every retain.
  private weak var suspendedIn: ActionPipeline?
  /// While it is suspended in a saved store.
  private var origin: Origin?
  /// Unchecked for `chain`. Safe: a replaced action is moved out before it is released.
  @exclusivity(unchecked) private(set) var action: any StoreAction
  private(set) var actionType: Any.Type
  private(set) var history: ActionHistory?
  /// Unchecked for `chain`. Safe: each is moved out before it is called or released.
  @exclusivity(unchecked) var completions: [@MainActor () -> Void] = []

  /// The action is dropped if this ends before it is reduced.
  private let owner: Scope?
  private let animator: Animator?
  /// `nil` unless it is running.
  private var pipeline: ActionPipeline?
  /// The middleware that is left for this action starts at `nextSlot`.
  private var handlers: ActionHandlers?
  private var nextSlot: Int = 0
  /// The position, among all the store's middleware, of the last that it reached.
  private var position: Int = 0
  private(set) var stage: Stage = .running
  /// While it is suspended: reports a drop if it is deallocated, which may happen on any thread.
  private var reportDrop: (@MainActor () -> Void)?

  init(_ action: any StoreAction, handlers: ActionHandlers, history: ActionHistory?, owner: Scope?, animator: Animator?)
  {
    self.action = action
    self.handlers = handlers
    actionType = type(of: action)
    self.history = history
    self.owner = owner
    self.animator = animator
  }

  deinit {
    if let reportDrop { AppClock.current.later(reportDrop) }
  }

  /// Takes the action as far as it goes for now.
  func run(in pipeline: ActionPipeline) {
    self.pipeline = pipeline
    if let animator { animator(runWithItsCause) } else { runWithItsCause() }
    self.pipeline = nil
  }

  private func runWithItsCause() {
    if stage == .suspended {
      stage = .running
      extendLifetime(reportDrop.take())
      if let fresh = history?.remake?(action) { replaceAction(with: fresh) } else { findSlots() }
    }
    if let id = history?.trace?.id { ActionCause.with(id, advance) } else { advance() }
    // No middleware has kept the interceptor, so if the action has not been reduced it never will be.
    if stage == .running { dropReporter?() }
  }

  /// Gives the action to the next middleware or, after the last, to the reducers.
  func advance() {
    guard owner?.isEnded != true else { return }
    guard let slots = handlers?.middleware, nextSlot < slots.count else { return reduce() }
    let slot = slots[nextSlot]
    nextSlot += 1
    position = slot.position
    history?.trace?.middleware.append(slot.middleware.name)
    slot.receive(self)
  }

  func suspend() {
    stage = .suspended
    suspendedIn = pipeline
    origin = pipeline?.hook?.eras == nil ? nil : Origin.current
    reportDrop = dropReporter
    // Middleware that keeps the interceptor would otherwise retain itself.
    extendLifetime(handlers.take())
  }

  /// It is as old as when it was dispatched, unless middleware held it back in order to end an account first.
  func resume(at site: CallSite) {
    let dispatcher = Origin.current?.hasBegunEra == true ? Origin.current : origin.take()
    Origin.with(dispatcher) { suspendedIn?.enqueue(at: site, run) }
  }

  /// Whenever middleware passes it on late, `remake` may give an action to put in its place.
  func onResume(_ remake: @escaping @MainActor (any StoreAction) -> (any StoreAction)?) {
    guard stage == .suspended else { return }
    history = history ?? ActionHistory(action)
    history?.remake = remake
  }

  func replaceAction(with replacement: any StoreAction) {
    let replaced = exchange(&action, with: replacement)
    actionType = type(of: replacement)
    history = history ?? ActionHistory(replaced)
    history?.trace?.action = replacement
    if stage == .running { findSlots() }
    extendLifetime(replaced)
  }

  private func findSlots() {
    extendLifetime(exchange(&handlers, with: pipeline?.handlers(for: action)))
    nextSlot = handlers?.middleware.count { $0.position <= position } ?? 0
  }

  private func reduce() {
    stage = .reduced
    pipeline?.hook?.eras?.runInterjections()
    if handlers?.isOutdated == true { findSlots() }
    if let handlers { pipeline?.commit(action, with: handlers, after: history) }
    while let completion = completions.popLast() { completion() }
  }

  private var dropReporter: (@MainActor () -> Void)? {
    guard pipeline?.hook?.outcomes.hasListeners == true else { return nil }
    return { [weak pipeline, action, history] in
      pipeline?.whileBusy(at: CallSite(#fileID, #line)) {
        pipeline?.hook?.didEnd(action, reducedBy: nil, after: history)
      }
    }
  }
}
