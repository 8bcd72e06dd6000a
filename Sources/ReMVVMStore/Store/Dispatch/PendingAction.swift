/// One action on its way through the middleware. One that meets none, and needs nothing else kept, goes without.
///
/// It ends exactly once: it is reduced, or dropped. If middleware keeps its interceptor, it is suspended until `next`
/// puts it back in the store's queue.
@MainActor final class PendingAction {
  private enum Stage {
    case running
    case suspended
    case reduced
  }

  /// Weak, since an interceptor must not retain the store.
  private(set) weak var pipeline: ActionPipeline?
  private(set) var action: any StoreAction
  /// The action as it was dispatched, if middleware has replaced it.
  private(set) var dispatched: (any StoreAction)?
  private(set) var trace: ActionTrace?
  var completions: [@MainActor () -> Void] = []

  /// The action is dropped if this ends before it is reduced.
  private let owner: Scope?
  private let animator: Animator?
  /// The middleware that is left for this action starts at `slots[nextSlot]`.
  private var slots: [MiddlewareSlot]
  private var nextSlot: Int = 0
  /// The position, among all the store's middleware, of the last that it reached.
  private var position: Int = 0
  private var stage: Stage = .running
  /// While it is suspended: reports a drop if it is deallocated, which may happen on any thread.
  private var reportDrop: (@MainActor () -> Void)?

  init(
    _ action: any StoreAction, slots: [MiddlewareSlot] = [], trace: ActionTrace?, owner: Scope? = nil,
    animator: Animator? = nil, in pipeline: ActionPipeline
  ) {
    self.action = action
    self.slots = slots
    self.trace = trace
    self.owner = owner
    self.animator = animator
    self.pipeline = pipeline
  }

  deinit {
    if let reportDrop { Task { @MainActor in reportDrop() } }
  }

  /// Takes the action as far as it goes for now.
  func run() {
    if let animator { animator(runWithItsCause) } else { runWithItsCause() }
  }

  private func runWithItsCause() {
    if stage == .suspended {
      stage = .running
      extendLifetime(reportDrop.take())
      findSlots()
    }
    if let id = trace?.id { ActionCause.with(id, advance) } else { advance() }
    // No middleware has kept the interceptor, so if the action has not been reduced it never will be.
    if stage == .running { dropReporter?() }
  }

  /// Gives the action to the next middleware or, after the last, to the reducers.
  func advance() {
    guard owner?.isEnded != true else { return }
    guard nextSlot < slots.count else { return reduce() }
    let slot = slots[nextSlot]
    nextSlot += 1
    position = slot.position
    if trace != nil { addToTrace(slot.name) }
    slot.receive(self)
  }

  func suspend() {
    stage = .suspended
    reportDrop = dropReporter
    // Middleware that keeps the interceptor would otherwise retain itself.
    extendLifetime(exchange(&slots, with: []))
  }

  func replaceAction(with replacement: any StoreAction) {
    let replaced = exchange(&action, with: replacement)
    dispatched = dispatched ?? replaced
    trace?.action = replacement
    if stage == .running { findSlots() }
    extendLifetime(replaced)
  }

  private func addToTrace(_ middleware: String) {
    trace?.middleware.append(middleware)
  }

  private func findSlots() {
    let remaining = pipeline?.handlers(for: action).middleware.filter { $0.position > position } ?? []
    withExtendedLifetime(exchange(&slots, with: remaining)) { nextSlot = 0 }
  }

  private func reduce() {
    stage = .reduced
    if let pipeline { pipeline.commit(action, with: pipeline.handlers(for: action).reducers, after: self) }
    while let completion = completions.popLast() { completion() }
  }

  private var dropReporter: (@MainActor () -> Void)? {
    guard pipeline?.hook?.outcomes.hasListeners == true else { return nil }
    return { [weak pipeline, action, dispatched, trace] in
      pipeline?.whileBusy(at: CallSite(#fileID, #line)) {
        pipeline?.hook?.send(action, dispatchedAs: dispatched, trace: trace, reducers: nil)
      }
    }
  }
}
