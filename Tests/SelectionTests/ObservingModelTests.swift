import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Cell {
  var number = 0
}

/// Plays random graphs of observing closures, which branch, against plain functions of the same numbers.
@MainActor @Suite(.remvvm) struct ObservingModelTests {
  @MainActor private struct Term {
    let read: @MainActor () -> Int
    let expected: @MainActor () -> Int
    var value: CurrentValue<Int>?
  }

  @MainActor private final class World {
    let cells = (0..<3).map { _ in Cell() }
    let signals = (0..<2).map { _ in ValueSignal(0) }
    let store = Store(editable: Model(rows: Entities((0..<3).map { Row(id: $0) })))
    var terms: [Term] = []

    init() {
      terms += cells.map { cell in Term(read: { cell.number }, expected: { cell.number }) }
      terms += signals.map { signal in Term(read: { signal.value }, expected: { signal.value }, value: signal.readOnly)
      }
      // These make a new node for each read.
      terms.append(
        Term(read: { [store] in store.signal.map(\.count).value }, expected: { [store] in store.state.count }))
      terms.append(Term(read: { [store] in store.state.count % 3 }, expected: { [store] in store.state.count % 3 }))
      terms += (0..<3).map { [store] id in
        Term(
          read: { store.select(\.rows).select(id: id).value?.likes ?? 0 },
          expected: { store.state.rows[id: id]?.likes ?? 0 })
      }
    }

    func addTerm(using random: inout SeededRandom) {
      let condition = pick(using: &random)
      let even = pick(using: &random)
      let odd = pick(using: &random)
      var value = CurrentValue(observing: { condition.read() % 2 == 0 ? even.read() + 1 : odd.read() * 2 % 7 })
      if let other = odd.value, Bool.random(using: &random) { value = combineLatest(value, other).select { $0.0 } }
      terms.append(
        Term(
          read: { [value] in value.value },
          expected: { condition.expected() % 2 == 0 ? even.expected() + 1 : odd.expected() * 2 % 7 }, value: value))
    }

    func pick(using random: inout SeededRandom) -> Term {
      terms[.random(in: terms.indices, using: &random)]
    }
  }

  @Test(arguments: Array(0..<UInt64(100)) + [744, 1431, 1704])
  func observingValuesAgreeWithPlainFunctions(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    let lifetime = Lifetime()
    let world = World()
    for _ in 0..<10 { world.addTerm(using: &random) }
    let readInCommit = world.pick(using: &random)
    world.store.trace(in: lifetime) { _, _ in #expect(readInCommit.read() == readInCommit.expected()) }
    var subscriptions: [(lifetime: Lifetime, log: Log<Int>, term: Term)] = []
    let viewsClosed = Cell()
    var views: [(reader: Reader, seen: Int, term: Term)] = []

    for _ in 0..<150 {
      let term = world.pick(using: &random)
      let number = Int.random(in: 0..<6, using: &random)
      switch Int.random(in: 0..<10, using: &random) {
      case 0, 1: world.cells[number % 3].number += .random(in: 1...2, using: &random)
      case 2: world.signals[number % 2].value += 1
      case 3: world.store.edit { if number < 3 { $0.rows[id: number]?.likes += 1 } else { $0.count += 1 } }
      case 4, 5: #expect(term.read() == term.expected())
      case 6:
        guard let value = term.value else { continue }
        let own = lifetime.child()
        let log = Log<Int>()
        value.subscribe(in: own) { delivered in
          #expect(delivered == term.expected())
          log.add(delivered)
        }
        subscriptions.append((own, log, term))
      case 7: if subscriptions.count > number { subscriptions.remove(at: number).lifetime.end() }
      case 8 where term.value != nil:
        views.append((Reader { _ = (term.read(), viewsClosed.number) }, term.expected(), term))
      default:
        await lifetime.clock.settle()
        for (_, log, term) in subscriptions { #expect(log.values.last == term.expected()) }
        for (reader, seen, term) in views { #expect(reader.isInvalidated || seen == term.expected()) }
        views.removeAll { $0.reader.isInvalidated }
      }
    }
    lifetime.end()
    // What only a view was reading is released at the first change after its tracker has ended.
    viewsClosed.number += 1
    for cell in world.cells { cell.number += 1 }
    for signal in world.signals { signal.value += 1 }
    world.store.edit { $0 = Model(count: -1) }
    await lifetime.clock.settle()
  }
}
