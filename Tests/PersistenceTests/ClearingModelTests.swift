import ReMVVMPersistence
import TestSupport
import Testing

/// An action that dispatches others before it is reduced. One of a tree's steps is a clear instead.
private struct Step: StoreAction, InPlaceReducer {
  let number: Int
  var children: [Step] = []

  static func reduce(into state: inout [Int: Bool], with action: Step) { state[action.number] = true }

  static func random(depth: Int, count: inout Int, using random: inout SeededRandom) -> Step {
    count += 1
    var step = Step(number: count)
    for _ in 0..<(depth == 0 ? 0 : Int.random(in: 1...3, using: &random)) {
      step.children.append(.random(depth: Int.random(in: 0..<depth, using: &random), count: &count, using: &random))
    }
    return step
  }

  /// The steps in the order they would be reduced if every dispatch ran at once, with the clear among them.
  func inOrder(clearingAt clear: Int) -> [Int] {
    number == clear ? [number] : children.flatMap { $0.inOrder(clearingAt: clear) } + [number]
  }
}

private struct Expand: Middleware {
  let clear: (number: Int, call: @MainActor () -> Void)

  func onNext(for state: [Int: Bool], action: Step, interceptor: Interceptor<Step, [Int: Bool]>, dispatcher: Dispatcher)
  {
    for child in action.children {
      if child.number == clear.number { clear.call() } else { dispatcher.dispatch(action: child) }
    }
    interceptor.next()
  }
}

@Suite(.onEachStorage) @MainActor struct ClearingModelTests {
  @Test(arguments: 0..<60 as Range<UInt64>) func ofTheQueuedActionsOnlyThoseAfterAClearAreSaved(seed: UInt64)
    async throws
  {
    var random = SeededRandom(seed: seed)
    var count = 0
    let root = Step.random(depth: 5, count: &count, using: &random)
    let clear = Int.random(in: 2...count, using: &random)
    let storage = makeStorage()
    func persistence() -> Persistence<[Int: Bool]> {
      let slices = (1...count).map { ("\($0)", SavedSlice<[Int: Bool]>.at(\.[$0])) }
      return Persistence(in: storage, slices: Dictionary(uniqueKeysWithValues: slices)) { Issue.record($0) }
    }

    let saved = persistence()
    var reducedBeforeClear: Set<Int> = []
    weak var current: Store<[Int: Bool]>?
    let expand = Expand(
      clear: (
        clear,
        {
          reducedBeforeClear = Set(current?.state.map(\.key) ?? [])
          saved.clear()
        }
      ))
    let store = Store(with: [:], reducer: Step.any, middleware: [expand], persistence: saved)
    current = store
    store.dispatch(action: root)
    try await saved.flush()

    let afterClear = root.inOrder(clearingAt: clear).drop { $0 != clear }.dropFirst()
    let restored = Store(with: [:], persistence: persistence()).state
    #expect(Set(restored.keys) == Set(afterClear).subtracting(reducedBeforeClear))
  }
}
