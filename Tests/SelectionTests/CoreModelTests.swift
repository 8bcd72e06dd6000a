import Observation
import ReMVVM
import TestSupport
import Testing

/// Random graphs over two signals and two stores, whose subscribers set, dispatch, read and subscribe at random.
///
/// A naive model says what each subscriber is given, how often each closure runs, what caused each action and what has
/// been deallocated. The same script is then played from every caller, and must give the same events in the same order.
@MainActor struct CoreModelTests {
  @Test(arguments: 0..<12 as Range<UInt64>)
  func graphsAndStoresAgreeWithANaiveModelFromEveryCaller(seed: UInt64) async {
    let expected = await Scenario(seed: seed).play(from: .topLevel)
    #expect(expected.count > 300)
    for caller in Caller.allCases.dropFirst() {
      let events = await Scenario(seed: seed).play(from: caller)
      let firstDifference = zip(events, expected).first { $0 != $1 }
      #expect(firstDifference == nil && events.count == expected.count, "\(caller)")
    }
  }
}

/// One value as the model sees it. It is computed by plain recursion, when it is asked for.
@MainActor private final class ModelValue {
  let inputs: [ModelValue]
  private let compares: Bool
  private let compute: ([Int]) -> Int
  private var inputVersions: [Int]
  private(set) var value: Int
  private(set) var version = 0
  private(set) var runs = 1

  init(inputs: [ModelValue] = [], compares: Bool = false, compute: @escaping ([Int]) -> Int = { _ in 0 }) {
    for input in inputs { input.refresh() }
    self.inputs = inputs
    self.compares = compares
    self.compute = compute
    inputVersions = inputs.map(\.version)
    value = compute(inputs.map(\.value))
  }

  func set(_ new: Int) {
    if !compares || new != value { version += 1 }
    value = new
  }

  func refresh() {
    for input in inputs { input.refresh() }
    guard inputs.map(\.version) != inputVersions else { return }
    inputVersions = inputs.map(\.version)
    runs += 1
    set(compute(inputs.map(\.value)))
  }
}

/// A real value beside its model.
@MainActor private final class Vertex {
  /// `nil` once the script has dropped it.
  var handle: CurrentValue<Int>?
  let model: ModelValue
  /// For a value with a closure: how often that ran, and what it captured.
  var runs: Int?
  weak var captured: Canary?

  init(_ model: ModelValue, handle: CurrentValue<Int>? = nil) {
    self.model = model
    self.handle = handle
  }
}

@MainActor private final class Subscription {
  let number: Int
  let model: ModelValue
  let lifetime: Lifetime
  var version: Int
  var due: [(value: Int, cause: Int?)]
  var isRunning = false

  init(number: Int, to model: ModelValue, in lifetime: Lifetime, cause: Int?) {
    self.number = number
    self.model = model
    self.lifetime = lifetime
    version = model.version
    due = [(model.value, cause)]
  }
}

private struct Change: StoreAction, InPlaceReducer {
  let number: Int
  let cause: Int?
  let value: Int
  let didReduce: () -> Void

  static func reduce(into state: inout Model, with action: Change) {
    state.count = action.value
    state.rows[id: 0] = action.value == 0 ? nil : Row(id: 0, likes: action.value / 2)
    action.didReduce()
  }
}

private struct AfterEachChange: Middleware {
  let completion: @MainActor (Change) -> Void

  func onNext(for state: Model, action: Change, interceptor: Interceptor<Change, Model>, dispatcher: Dispatcher) {
    interceptor.next { _ in completion(action) }
  }
}

@Observable private final class Tripwire {
  var count = 0
}

@MainActor private final class Scenario {
  private var random: SeededRandom
  /// Such a value is deallocated only eventually, so those scripts check deallocation only at the end.
  private let leavesEndedTrackers: Bool
  private let lifetime = Lifetime()
  /// It outlives every read: Observation leaks a tracker whose model is deallocated before the closure has returned.
  private let tripwire = Tripwire()
  private var signals: [(real: ValueSignal<Int>, model: ModelValue)] = []
  private var stores: [(real: Store<Model>, model: ModelValue)] = []
  private var vertices: [Vertex] = []
  private var subscriptions: [Subscription] = []

  private var events: [String] = []
  private var fuel = 0
  private var lastNumber = 0
  /// The action that the running code follows from.
  private var cause: Int?
  private var actionOfTrace: [Int: Int] = [:]
  private var reducedActions: Set<Int> = []
  private var dispatchDepths = [0, 0]

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
    leavesEndedTrackers = seed % 2 == 1
  }

  func play(from caller: Caller) async -> [String] {
    addSources()
    for _ in 0..<16 { derive() }
    for _ in 0..<8 { subscribe() }
    for _ in 0..<120 {
      fuel = 6
      caller.call(act)
      checkAtRest()
    }
    lifetime.end()
    for vertex in vertices { vertex.handle = nil }
    signals = []
    stores = []
    await nextTurn()
    #expect(vertices.allSatisfy { $0.captured == nil })
    return events
  }

  // MARK: Building

  private func addSources() {
    for _ in 0..<2 {
      let signal = ValueSignal(0)
      let signalModel = ModelValue()
      signals.append((signal, signalModel))
      vertices.append(Vertex(signalModel, handle: signal.readOnly))

      let completion = AfterEachChange { [unowned self] in complete($0) }
      let store = Store(with: Model(), reducer: Change.any, middleware: [completion])
      let state = ModelValue()
      stores.append((store, state))
      store.trace(in: lifetime) { [unowned self] trace, _ in check(trace) }
      vertices.append(Vertex(ModelValue(inputs: [state], compares: true) { $0[0] }, handle: store.select(\.count)))
      let likes = ModelValue(inputs: [state], compares: true) { $0[0] == 0 ? -1 : $0[0] / 2 }
      vertices.append(Vertex(likes, handle: store.select(\.rows).select(id: 0).select(\.likesOrMinusOne)))
    }
  }

  private func derive() {
    let left = pickVertex()
    let right = pickVertex()
    let kind = pick(4)
    let compares = kind % 2 == 0
    let isPair = kind >= 2
    let formula: ([Int]) -> Int = { ($0.reduce(0, +) + 1) % 3 }
    let vertex = Vertex(
      ModelValue(inputs: isPair ? [left.model, right.model] : [left.model], compares: compares, compute: formula))
    let canary = Canary()
    vertex.runs = 0
    vertex.captured = canary
    let run: @MainActor ([Int]) -> Int = { [unowned vertex] values in
      vertex.runs? += 1
      return withExtendedLifetime(canary) { formula(values) }
    }
    let input = isPair ? combineLatest(left.handle, right.handle).map { [$0, $1] } : left.handle.map { [$0] }
    vertex.handle = compares ? input.select(run) : input.map(run)
    vertices.append(vertex)
  }

  // MARK: Acting

  private func act() {
    guard fuel > 0 else { return }
    fuel -= 1
    switch pick(20) {
    case 0..<7: dispatch(to: pick(2))
    case 7..<11: set(signal: pick(2))
    case 11..<13: read()
    case 13..<16: subscribe()
    case 16..<18 where !subscriptions.isEmpty: subscriptions.remove(at: pick(subscriptions.count)).lifetime.end()
    case 18: vertices[Int.random(in: 6..<vertices.count, using: &random)].handle = nil
    default: derive()
    }
  }

  private func set(signal index: Int) {
    let value = pick(4)
    signals[index].model.set(value)
    expectDeliveries(causedBy: cause)
    signals[index].real.value = value
  }

  private func dispatch(to index: Int) {
    lastNumber += 1
    let number = lastNumber
    let value = pick(4)
    let wasIdle = dispatchDepths[index] == 0
    let change = Change(number: number, cause: cause, value: value) { [unowned self] in
      events.append("reduced \(number)")
      reducedActions.insert(number)
      stores[index].model.set(value)
      expectDeliveries(causedBy: number)
    }
    dispatchDepths[index] += 1
    stores[index].real.dispatch(action: change)
    dispatchDepths[index] -= 1
    #expect(reducedActions.contains(number) == wasIdle)
  }

  private func read() {
    let vertex = pickVertex()
    vertex.model.refresh()
    guard leavesEndedTrackers else { return #expect(vertex.handle.value == vertex.model.value) }
    let reader = Reader {
      _ = tripwire.count
      #expect(vertex.handle.value == vertex.model.value)
    }
    tripwire.count += 1
    #expect(reader.isInvalidated)
  }

  private func subscribe() {
    let vertex = pickVertex()
    vertex.model.refresh()
    lastNumber += 1
    let subscription = Subscription(number: lastNumber, to: vertex.model, in: lifetime.child(), cause: cause)
    subscriptions.append(subscription)
    vertex.handle.subscribe(in: subscription.lifetime) { [unowned self] in receive($0, as: subscription) }
  }

  private func react(causedBy action: Int?) {
    let outer = exchange(&cause, with: action)
    while pick(3) == 0 { act() }
    cause = outer
  }

  // MARK: Checking

  private func expectDeliveries(causedBy action: Int?) {
    for subscription in subscriptions {
      subscription.model.refresh()
      guard subscription.version != subscription.model.version else { continue }
      subscription.version = subscription.model.version
      subscription.due.append((subscription.model.value, action))
    }
  }

  private func receive(_ value: Int, as subscription: Subscription) {
    events.append("subscriber \(subscription.number): \(value)")
    #expect(!subscription.isRunning && !subscription.lifetime.isEnded)
    #expect(subscription.due.first?.value == value)
    guard !subscription.due.isEmpty else { return }
    subscription.isRunning = true
    react(causedBy: subscription.due.removeFirst().cause)
    subscription.isRunning = false
  }

  private func complete(_ change: Change) {
    events.append("completed \(change.number)")
    // Only a subscriber that is itself on the stack may still be waiting for this action's change.
    #expect(subscriptions.allSatisfy { $0.isRunning || !$0.due.contains { $0.cause == change.number } })
    react(causedBy: change.number)
  }

  private func check(_ trace: ActionTrace) {
    guard trace.phase == .began, let change = trace.action as? Change else { return }
    actionOfTrace[trace.id] = change.number
    #expect(trace.cause.map { actionOfTrace[$0, default: -1] } == change.cause)
  }

  private func checkAtRest() {
    #expect(subscriptions.allSatisfy { $0.due.isEmpty })
    let closures = vertices.filter { $0.runs != nil }
    #expect(closures.map(\.runs) == closures.map(\.model.runs))
    guard !leavesEndedTrackers else { return }

    var inUse: Set<ObjectIdentifier> = []
    var pending = vertices.filter { $0.handle != nil }.map(\.model) + subscriptions.map(\.model)
    while let model = pending.popLast() {
      if inUse.insert(ObjectIdentifier(model)).inserted { pending += model.inputs }
    }
    #expect(closures.map { $0.captured != nil } == closures.map { inUse.contains(ObjectIdentifier($0.model)) })
  }

  private func pick(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }

  private func pickVertex() -> (handle: CurrentValue<Int>, model: ModelValue) {
    let held = vertices.compactMap { vertex in vertex.handle.map { ($0, vertex.model) } }
    return held[pick(held.count)]
  }
}

extension Row? {
  fileprivate var likesOrMinusOne: Int { self?.likes ?? -1 }
}
