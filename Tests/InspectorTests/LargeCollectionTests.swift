import ReMVVMInspector
import TestSupport
import Testing

/// Replay compares each state with the sum of the recorded changes, so these check the position of every change.
@MainActor struct LargeCollectionTests {
  private struct Row: Codable, Equatable, Identifiable {
    let id: Int
    var copies = 1
  }

  private struct Catalogue: Codable, Equatable {
    var list: [Int] = []
    var set: Set<Int> = []
    var dictionary: [Int: Int] = [:]
    var rows: Entities<Row> = []

    init(_ ids: [Int], copies: Int = 1) {
      list = ids
      set = Set(ids)
      dictionary = Dictionary(uniqueKeysWithValues: ids.map { ($0, copies) })
      rows = Entities(ids.map { Row(id: $0, copies: copies) })
    }
  }

  private let file = Scratch()

  private func replayed<State: Codable>(_ states: [State]) throws -> State {
    let actions: ActionNames = ["set": Replace<State>.self]
    let store = Store(with: states[0], reducer: ReplaceReducer<State>.any)
    try store.record(to: file.url, actions: actions) { Issue.record($0) }
    for state in states.dropFirst() { store.dispatch(action: Replace(state: state)) }
    return try file.read().replay(with: ReplaceReducer<State>.any, actions: actions)
  }

  @Test func fillsEditsReordersAndRemovalsReplay() throws {
    var random = SeededRandom(seed: 1)
    let ids = Array(0..<700)
    let states = [
      Catalogue([]), Catalogue(ids), Catalogue(ids, copies: 2), Catalogue(ids.filter { $0 % 3 == 0 }), Catalogue(ids),
      Catalogue(ids.shuffled(using: &random)), Catalogue([]), Catalogue([3, 1, 2]),
    ]
    #expect(try replayed(states) == states.last)
  }

  @Test func runsThatAreInsertedAndRemovedAnywhereInALongListReplay() throws {
    var random = SeededRandom(seed: 2)
    var states = [Array(0..<1500)]
    for round in 1...20 {
      var list = states[round - 1]
      let start = Int.random(in: 0..<list.count - 200, using: &random)
      list.removeSubrange(start..<start + 200)
      list.insert(contentsOf: round * 2000..<round * 2000 + 220, at: Int.random(in: 0...list.count, using: &random))
      states.append(list)
    }
    #expect(try replayed(states) == states.last)
  }

  @Test func aFailedReplayListsAddedKeysInOrder() throws {
    enum Reset: Reducer {
      static func reduce(state: [Int: Int]?, with action: Replace<[Int: Int]?>) -> [Int: Int]? {
        action.state?.count == 3 ? nil : action.state
      }
    }
    _ = try replayed([[2: 0], [2: 0, 3: 0], [1: 0, 2: 0, 3: 0]] as [[Int: Int]?])
    expectError("recorded [1: 0, 2: 0, 3: 0], replayed nil", step: 2) {
      try file.read().replay(with: Reset.any, actions: ["set": Replace<[Int: Int]?>.self]) ?? [:]
    }
  }
}
