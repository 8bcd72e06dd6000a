import ReMVVM
import TestSupport
import Testing

/// A real store and a model with one plain queue are given the same random script, and must do the same things
/// wherever the store is called from.
@MainActor struct StoreModelTests {
  @Test(arguments: 0..<96) func aStoreAgreesWithAPlainQueue(seed: UInt64) {
    let caller = Caller.allCases[Int(seed) % Caller.allCases.count]
    let real = Script(seed: seed)
    let model = Script(seed: seed)
    real.play(on: RealMachine(real), from: caller)
    model.play(on: ModelMachine(model), from: .topLevel)
    #expect(real.events == model.events, "\(caller)")
    #expect(real.events.count > 200)
  }
}

private struct Numbered: StoreAction, InPlaceReducer {
  let number: Int

  static func reduce(into state: inout Int, with action: Numbered) { state = state &* 31 &+ action.number }
}

@MainActor private protocol Machine: AnyObject {
  func dispatch(_ number: Int)
  func add(observer id: Int)
  func remove(observer id: Int)
}

/// Notes each call from a machine, and answers it with random calls of its own.
@MainActor private final class Script {
  typealias Next = (_ replacement: Int?, _ completion: @escaping @MainActor (Int) -> Void) -> Void

  private(set) var events: [String] = []
  private var random: SeededRandom
  private var held: [() -> Void] = []
  private var fuel = 0
  private var machine: (any Machine)?

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
  }

  func play(on machine: any Machine, from caller: Caller) {
    self.machine = machine
    for _ in 0..<150 {
      fuel = 12
      caller.call {
        act()
        events.append("returned")
      }
    }
    self.machine = nil
    held = []
  }

  func record(_ event: String) {
    events.append(event)
    if pick(3) == 0 { act() }
  }

  func intercept(_ number: Int, state: Int, at position: Int, next: @escaping Next) {
    record("middleware \(position): \(number) at \(state)")
    let replacement = pick(4) == 0 ? pick(100) : nil
    let pass = { next(replacement) { self.record("completion \(position): \(number) at \($0)") } }
    switch pick(10) {
    case 0: break
    case 1: held.append(pass)
    default: pass()
    }
    record("after middleware \(position)")
  }

  private func act() {
    guard fuel > 0 else { return }
    fuel -= 1
    switch pick(10) {
    case 0, 1: machine?.add(observer: pick(5))
    case 2: machine?.remove(observer: pick(5))
    case 3 where !held.isEmpty: held.remove(at: pick(held.count))()
    case 4 where held.count > 2: _ = held.remove(at: pick(held.count))
    default: machine?.dispatch(pick(100))
    }
  }

  private func pick(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }
}

@MainActor private final class RealMachine: Machine {
  let store: Store<Int>
  let watchers: [Watcher<Int>]
  let lifetime = Lifetime()

  init(_ script: Script) {
    let middleware = (0..<3).map { position in
      On<Numbered, Int> { state, action, interceptor, _ in
        script.intercept(action.number, state: state, at: position) { replacement, completion in
          guard let replacement else { return interceptor.next(completion: completion) }
          interceptor.next(action: Numbered(number: replacement), completion: completion)
        }
      }
    }
    store = Store(with: 0, reducer: Numbered.any, middleware: middleware)
    watchers = (0..<5).map { id in
      let watcher = Watcher<Int> { script.record("observer \(id): \($0)") }
      watcher.onWillChange = { script.record("observer \(id) leaves \($0)") }
      return watcher
    }
    store.signal.skip(1).subscribe(in: lifetime) { script.record("subscriber: \($0)") }
  }

  func dispatch(_ number: Int) { store.dispatch(action: Numbered(number: number)) }
  func add(observer id: Int) { store.add(observer: watchers[id]) }
  func remove(observer id: Int) { store.remove(observer: watchers[id]) }
}

@MainActor private final class ModelMachine: Machine {
  let script: Script
  var state = 0
  /// One that is removed and added again has a new ticket.
  var observers: [(id: Int, ticket: Int)] = []
  var tickets = 0
  var queue: [() -> Void] = []

  init(_ script: Script) {
    self.script = script
  }

  func dispatch(_ number: Int) {
    enqueue { self.pass(number, to: 0, completions: []) }
  }

  func add(observer id: Int) {
    guard !observers.contains(where: { $0.id == id }) else { return }
    tickets += 1
    observers.append((id, tickets))
    let giveState = { self.script.record("observer \(id): \(self.state)") }
    if queue.isEmpty { enqueue(giveState) } else { giveState() }
  }

  func remove(observer id: Int) {
    observers.removeAll { $0.id == id }
  }

  /// A job stays at the head of the queue while it runs.
  private func enqueue(_ job: @escaping () -> Void) {
    queue.append(job)
    guard queue.count == 1 else { return }
    while let job = queue.first {
      job()
      queue.removeFirst()
    }
  }

  private func pass(_ number: Int, to position: Int, completions: [@MainActor (Int) -> Void]) {
    guard position < 3 else {
      notify(observers) { "observer \($0) leaves \(state)" }
      Numbered.reduce(into: &state, with: Numbered(number: number))
      let earlierObservers = observers
      script.record("subscriber: \(state)")
      notify(earlierObservers) { "observer \($0): \(state)" }
      for completion in completions.reversed() { completion(state) }
      return
    }
    var isLate = false
    script.intercept(number, state: state, at: position) { replacement, completion in
      let onward = { self.pass(replacement ?? number, to: position + 1, completions: completions + [completion]) }
      if isLate { self.enqueue(onward) } else { onward() }
    }
    isLate = true
  }

  private func notify(_ audience: [(id: Int, ticket: Int)], _ event: (Int) -> String) {
    for observer in audience where observers.contains(where: { $0 == observer }) { script.record(event(observer.id)) }
  }
}
