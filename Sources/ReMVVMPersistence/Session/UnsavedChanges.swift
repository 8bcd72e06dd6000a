/// The state as it was last saved, the state now, and the actions in between.
///
/// The storage is what is confirmed, and these actions are pending. If another writer gets there first, they can be
/// reduced again on what that has written.
///
/// Invariants:
///
/// - `base` has each slice as the storage has it, or its initial value if it has been cleared.
/// - If `isComplete`, reducing `steps` on `base` gives `state`.
/// - Unless `isOpen`, there are no steps and `base` follows `state`, so a store with nothing to save retains no actions.
struct UnsavedChanges<State> {
  struct Step {
    let action: any StoreAction
    let era: Int
  }

  /// A state that is being saved, and how many steps had ever led to it.
  struct Point {
    let state: State
    fileprivate let stepCount: Int
  }

  static var stepLimit: Int { 10_000 }

  var base: State
  var state: State
  private(set) var steps: [Step] = []
  private(set) var isComplete: Bool = true
  var isOpen: Bool = true
  /// How many steps came before the first of `steps`.
  private var earlierCount: Int = 0

  init(_ state: State) {
    base = state
    self.state = state
  }

  var point: Point { Point(state: state, stepCount: earlierCount + steps.count) }

  mutating func add(_ step: Step?, leadingTo new: State) {
    state = new
    if !isOpen { base = new } else if let step { steps.append(step) }
  }

  mutating func didSave(_ point: Point) {
    base = point.state
    isComplete = point.stepCount >= earlierCount
    steps.removeFirst(max(point.stepCount - earlierCount, 0))
    earlierCount = max(point.stepCount, earlierCount)
  }

  /// Call when the state has nothing that the storage lacks.
  mutating func close() {
    didSave(point)
    isOpen = false
  }

  /// Call while nothing can be saved, or the steps would pile up without end.
  mutating func limitSteps() {
    guard steps.count > Self.stepLimit else { return }
    earlierCount += exchange(&steps, with: []).count
    isComplete = false
  }
}
