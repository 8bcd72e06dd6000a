import ReMVVM
import TestSupport
import Testing

/// Random graphs, checked against a model that computes every value afresh after each change.
@MainActor struct GraphModelTests {
  /// A current value beside its model, which is given the values of the vertices before it.
  struct Vertex {
    let signal: CurrentValue<Int>
    let evaluate: ([Int]) -> Int
    /// The vertices whose every notification it passes on; `nil` if it notifies only of a different value.
    var follows: [Int]?
  }

  let lifetime = Lifetime()
  let numbers = (0..<2).map { _ in ValueSignal(0) }
  let store = Store(editable: Model())

  func makeGraph(using random: inout SeededRandom, model: Log<Int>) -> [Vertex] {
    var graph = numbers.indices.map { index in
      Vertex(signal: numbers[index].readOnly, evaluate: { _ in model.values[index] }, follows: [])
    }
    for id in [0, 0, 1, 2] {
      let likes = store.select(\.rows).select(id: id).select { $0?.likes ?? -1 }
      graph.append(Vertex(signal: likes) { _ in store.state.rows.first { $0.id == id }?.likes ?? -1 })
    }
    for _ in 0..<20 {
      let a = Int.random(in: graph.indices, using: &random)
      let b = Int.random(in: graph.indices, using: &random)
      let left = graph[a].signal
      let right = graph[b].signal
      let choices = [
        Vertex(signal: left.map { $0 + 1 }, evaluate: { $0[a] + 1 }, follows: [a]),
        Vertex(signal: combineLatest(left, right).map(-), evaluate: { $0[a] - $0[b] }, follows: [a, b]),
        Vertex(signal: left.select { $0 % 2 }) { $0[a] % 2 },
        Vertex(signal: left.select(\.nonzeroBitCount)) { $0[a].nonzeroBitCount },
        Vertex(signal: combineLatest(left, right).select { max($0, $1) }) { max($0[a], $0[b]) },
      ]
      graph.append(choices[Int.random(in: choices.indices, using: &random)])
    }
    return graph
  }

  @Test(arguments: 0..<20, Caller.allCases) func aRandomGraphAgreesWithAPlainModel(seed: UInt64, caller: Caller) {
    var random = SeededRandom(seed: seed)
    let model = Log<Int>()
    model.values = [0, 0]
    let graph = makeGraph(using: &random, model: model)
    func evaluate() -> [Int] { graph.reduce(into: []) { $0.append($1.evaluate($0)) } }
    func pick(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }

    var values = evaluate()
    var subscriptions: [(vertex: Int, visit: Lifetime, log: Log<Int>)] = []
    var readers: [(vertex: Int, reader: Reader)] = []

    func check(afterSetting source: Int?) {
      let old = exchange(&values, with: evaluate())
      var notifies: [Bool] = []
      for (index, vertex) in graph.enumerated() {
        notifies.append(index == source || vertex.follows?.contains { notifies[$0] } ?? (old[index] != values[index]))
      }
      for (vertex, visit, log) in subscriptions {
        #expect(exchange(&log.values, with: []) == (notifies[vertex] && !visit.isEnded ? [values[vertex]] : []))
      }
      for (vertex, reader) in readers { #expect(reader.isInvalidated == notifies[vertex]) }
      readers.removeAll { $0.reader.isInvalidated }
      subscriptions.removeAll { $0.visit.isEnded }
    }

    for _ in 0..<200 {
      let vertex = pick(graph.count)
      switch pick(7) {
      case 0:
        let visit = lifetime.child()
        let log = graph[vertex].signal.record(in: visit)
        #expect(exchange(&log.values, with: []) == [values[vertex]])
        subscriptions.append((vertex, visit, log))
      case 1:
        subscriptions.randomElement(using: &random)?.visit.end()
      case 2:
        readers.append((vertex, Reader { #expect(graph[vertex].signal.value == values[vertex]) }))
      case 3, 4:
        let source = pick(2)
        model.values[source] = pick(4)
        caller.call { numbers[source].value = model.values[source] }
        check(afterSetting: source)
      default:
        let edits = (0...pick(2)).map { _ in (id: pick(4), likes: pick(3)) }
        caller.call {
          store.edit { for (id, likes) in edits { $0.rows[id: id] = likes == 0 ? nil : Row(id: id, likes: likes) } }
          check(afterSetting: nil)
        }
      }
    }
    #expect(graph.map(\.signal.value) == values)
  }
}
