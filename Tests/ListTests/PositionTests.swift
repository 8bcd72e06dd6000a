import ReMVVM
import TestSupport
import Testing

struct PositionTests {
  @Test func listsItsIDsAndKnowsWhichItHas() {
    let entities = rows([3, 1, 2])
    #expect(entities.ids == [3, 1, 2])
    #expect(entities.contains(id: 1) && !entities.contains(id: 0))
  }

  @Test func equalCollectionsHashAlikeWhateverTheirHistory() {
    var edited = rows([2, 9, 1])
    edited.remove(id: 9)
    edited.move(id: 1, to: 0)
    #expect(Set([edited, rows([1, 2]), rows([2, 1]), []]).count == 3)
  }

  @Test func assignsAndEditsByPosition() {
    var entities = rows(0..<3)
    let old = entities
    entities[1].value = 5
    entities[2] = Row(id: 7)
    #expect(Array(entities) == [Row(id: 0), Row(id: 1, value: 5), Row(id: 7)])
    #expect(!entities.contains(id: 2) && entities.index(of: 7) == 2)
    #expect(old == rows(0..<3))
  }

  @Test(arguments: [
    ([0], 0, [0, 1, 2, 3]), ([0], 1, [0, 1, 2, 3]), ([0], 2, [1, 0, 2, 3]), ([0], 4, [1, 2, 3, 0]),
    ([3, 1, 3], 0, [1, 3, 0, 2]), ([0, 3], 2, [1, 0, 3, 2]), ([], 4, [0, 1, 2, 3]),
  ])
  func movesOffsetsAsSwiftUIDoes(offsets: [Int], destination: Int, expected: [Int]) {
    var entities = rows(0..<4)
    entities.move(fromOffsets: offsets, toOffset: destination)
    #expect(entities.ids == expected)
  }

  @Test(arguments: [
    (0, 2, [1, 0, 2]), (2, 0, [2, 0, 1]), (0, nil, [1, 2, 0]), (1, 1, [0, 1, 2]), (0, 9, [0, 1, 2]), (9, 0, [0, 1, 2]),
  ])
  func movesARowBeforeAnother(id: Int, next: Int?, expected: [Int]) {
    var entities = rows(0..<3)
    entities.move(id: id, before: next)
    #expect(entities.ids == expected)
  }

  #if os(macOS) || os(Linux)
    @Test(arguments: 0..<5) func aPositionThatIsOutOfRangeStopsTheProgram(edit: Int) async {
      await #expect(processExitsWith: .failure) { [edit = edit as Int] in
        var entities = rows(0..<3)
        switch edit {
        case 0: entities.remove(atOffsets: [-1])
        case 1: entities.move(fromOffsets: [3], toOffset: 0)
        case 2: entities.move(fromOffsets: [0], toOffset: 4)
        case 3: entities.insert(contentsOf: [], at: 4)
        default: entities[3] = Row(id: 3)
        }
      }
    }
  #endif

  @Test(arguments: 0..<4 as Range<UInt64>) func editsByPositionAgreeWithAnArray(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var entities = rows(0..<150)
    var array = Array(rows(0..<150))
    for step in 1...150 {
      let old = entities
      let offsets = array.indices.filter { _ in Int.random(in: 0..<(step % 25 == 0 ? 2 : 30), using: &random) == 0 }
      let place = Int.random(in: 0...array.count, using: &random)
      let fresh = (0..<Int.random(in: 1...40, using: &random)).map { Row(id: step * 1_000 + $0) }
      switch array.isEmpty ? 0 : Int.random(in: 0..<6, using: &random) {
      case 0:
        entities.insert(contentsOf: fresh, at: place)
        array.insert(contentsOf: fresh, at: place)
      case 1:
        entities.remove(atOffsets: (offsets + offsets).shuffled(using: &random))
        for offset in offsets.reversed() { array.remove(at: offset) }
      case 2:
        entities.move(fromOffsets: offsets.reversed(), toOffset: place)
        let moved = offsets.reversed().map { array.remove(at: $0) }
        array.insert(contentsOf: moved.reversed(), at: place - offsets.count { $0 < place })
      case 3:
        #expect(entities.remove(at: place % array.count) == array.remove(at: place % array.count))
      case 4:
        entities.swapAt(place % array.count, step % array.count)
        array.swapAt(place % array.count, step % array.count)
      default:
        entities[place % array.count] = fresh[0]
        array[place % array.count] = fresh[0]
      }
      #expect(Array(entities) == array)
      if step.isMultiple(of: 10) { expectCorrectChanges(from: old, to: entities) }
    }
    #expect(array.map { entities.index(of: $0.id) } == Array(array.indices))
  }

  @Test func aFreshListReplacesTheElements() {
    var random = SeededRandom(seed: 1)
    var entities = Entities<Row>()
    for _ in 0..<300 {
      let fresh = (0..<Int.random(in: 0...20, using: &random)).map { _ in
        Row(id: .random(in: 0..<15, using: &random), value: .random(in: 0...1, using: &random))
      }
      entities.replaceAll(with: fresh)
      #expect(Array(entities) == Array(Entities(fresh)))
    }
  }

  @Test func aFreshListSharesTheRowsThatAreEqual() {
    let calls = Calls()
    var fresh = (0..<1_000).map { CountedRow(id: $0, calls: calls) }
    let old = Entities(fresh)
    fresh.insert(CountedRow(id: -1, calls: calls), at: 0)
    fresh.insert(fresh.remove(at: 900), at: 300)
    fresh[500].value = 1
    var new = old
    new.replaceAll(with: fresh)

    calls.count = 0
    let changes = new.changes(since: old)
    #expect(changes.inserts == [0] && changes.moves.map(\.to) == [300] && changes.updates.map(\.to) == [500])
    #expect(calls.count == 1)
  }
}
