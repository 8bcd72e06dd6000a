/// One action on its way through the middleware. An action that meets none, and is not traced, needs no flight.
///
/// No other code runs while a property is accessed, so exclusivity needs no checks.
@MainActor @usableFromInline final class PendingAction {
  /// What flights need of their store. The closures hold it weakly, and do nothing once it is gone.
  @MainActor @usableFromInline final class Control {
    @usableFromInline var slots: @MainActor (any StoreAction) -> [MiddlewareSlot] = { _ in [] }
    @usableFromInline var reduce: @MainActor (any StoreAction, ActionTracker?) -> Void = { _, _ in }
    @usableFromInline var enqueue: @MainActor (PendingAction, CallSite) -> Void = { _, _ in }

    @usableFromInline init() {}
  }

  @exclusivity(unchecked) @usableFromInline private(set) var action: any StoreAction
  @exclusivity(unchecked) private(set) var actionType: Any.Type
  let control: Control
  /// The action is dropped if this ends before it is reduced.
  private let owner: Scope?
  private let tracker: ActionTracker?

  /// The middleware for this action, and how many of them it has reached.
  @exclusivity(unchecked) private var slots: [MiddlewareSlot]
  @exclusivity(unchecked) private var reached = 0
  /// The place, among all the store's middleware, of the last that it reached.
  @exclusivity(unchecked) private var position = 0
  @exclusivity(unchecked) private var isSuspended = false
  @exclusivity(unchecked) var completions: [@MainActor () -> Void] = []

  @usableFromInline init(
    _ action: any StoreAction, slots: [MiddlewareSlot], owner: Scope?, tracker: ActionTracker?, control: Control
  ) {
    self.action = action
    self.slots = slots
    self.owner = owner
    self.tracker = tracker
    self.control = control
    actionType = type(of: action)
  }

  /// Takes the flight as far as it goes for now.
  @usableFromInline func run() {
    if isSuspended { findSlots() }
    isSuspended = false
    guard let tracker else { return advance() }
    ActionTracker.with(cause: tracker.id) { advance() }
    // No middleware has kept the flight, so if it has not been reduced it never will be.
    if !isSuspended { tracker.end(as: .dropped) }
  }

  func advance() {
    guard owner?.isEnded != true else { return }
    guard reached < slots.count else { return reduce() }
    let slot = slots[reached]
    reached += 1
    position = slot.position
    tracker?.visit(slot.middleware)
    slot.receive(self)
  }

  /// Waits for a late `next`. It lets go of its stops, or middleware that keeps it would keep itself.
  func suspend() {
    isSuspended = true
    slots = []
  }

  func replaceAction(with replacement: any StoreAction) {
    _ = exchange(&action, with: replacement)
    actionType = type(of: replacement)
    tracker?.replaceAction(with: replacement)
    if !isSuspended { findSlots() }
  }

  private func findSlots() {
    slots = control.slots(action).filter { $0.position > position }
    reached = 0
  }

  private func reduce() {
    control.reduce(action, tracker)
    while let completion = completions.popLast() { completion() }
  }
}
