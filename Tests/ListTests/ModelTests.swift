import ReMVVM
import TestSupport
import Testing

/// An id with only `hashes` different hashes.
private struct Key: Hashable {
  let number: Int
  let hashes: Int

  func hash(into hasher: inout Hasher) { hasher.combine(number % hashes) }
}

private struct Item: Identifiable, Equatable {
  var id: Key
  var value: Int
}

/// Entities beside the plain array that they must agree with.
private struct Pair {
  var entities = Entities<Item>()
  var array: [Item] = []

  mutating func insert(_ item: Item, at position: Int) {
    entities.upsert(item, at: position)
    add(item, at: position)
  }

  mutating func add(_ item: Item, at position: Int) {
    let present = array.firstIndex { $0.id == item.id }
    if let present { array[present] = item } else { array.insert(item, at: position) }
  }

  mutating func edit(_ item: Item, using random: inout SeededRandom) {
    guard let position = array.indices.randomElement(using: &random) else { return insert(item, at: 0) }
    let id = array[position].id
    switch Int.random(in: 0..<100, using: &random) {
    case 0..<15: insert(item, at: position)
    case 15..<40: insert(item, at: min(3, array.count))
    case 40..<45: insert(item, at: 0)
    case 45..<55: insert(item, at: array.count)
    case 55..<67: #expect(entities.remove(id: id) == array.remove(at: position))
    case 67..<77:
      entities[id: id]?.value += 1
      array[position].value += 1
    case 77..<80 where !entities.contains(id: item.id):
      entities[id: id] = item
      array[position] = item
    case 77..<82:
      entities[position] = item
      if let other = array.firstIndex(where: { $0.id == item.id }) { array.swapAt(position, other) }
      array[position] = item
    default:
      let target = Bool.random(using: &random) ? min(3, array.count - 1) : .random(in: array.indices, using: &random)
      entities.move(id: id, to: target)
      array.insert(array.remove(at: position), at: target)
    }
  }

  func expectAgreement() {
    #expect(Array(entities) == array)
    let wrong = array.indices.filter { entities[$0] != array[$0] || entities.index(of: array[$0].id) != $0 }
    #expect(wrong == [])
  }
}

struct ModelTests {
  @Test(arguments: [(1, Int.max, 900), (2, Int.max, 60), (3, 40, 500), (4, 2, 200)] as [(UInt64, Int, Int)])
  func agreesWithAnArrayWhileOldCopiesLive(seed: UInt64, hashes: Int, steps: Int) {
    var random = SeededRandom(seed: seed)
    var pair = Pair()
    var copies = [pair]
    for step in 1...steps {
      let key = Key(number: .random(in: 0..<steps * 2, using: &random), hashes: hashes)
      pair.edit(Item(id: key, value: step), using: &random)
      guard step.isMultiple(of: steps / 15) else { continue }
      expectCorrectChanges(from: copies[copies.count - 1].entities, to: pair.entities)
      expectCorrectChanges(from: pair.entities, to: copies[.random(in: copies.indices, using: &random)].entities)
      copies.append(pair)
    }
    for copy in copies { copy.expectAgreement() }

    for (step, item) in pair.array.shuffled(using: &random).enumerated() {
      let old = pair.entities
      #expect(pair.entities.remove(id: item.id) == item)
      if step.isMultiple(of: 50) || old.count < 20 { expectCorrectChanges(from: old, to: pair.entities) }
    }
    #expect(pair.entities.isEmpty)
  }

  @Test(arguments: 0..<3)
  func keepsOrderWhenEveryInsertionCrowdsOneSpot(pattern: Int) {
    var entities = rows([-1, -2])
    var ids = [-1, -2]
    for id in 0..<700 {
      let old = entities
      let position = [1, ids.count - 1, ids.count / 2][pattern]
      entities.insert(Row(id: id), at: position)
      ids.insert(id, at: position)
      if id.isMultiple(of: 100) { expectCorrectChanges(from: old, to: entities) }
    }
    #expect(entities.map(\.id) == ids)
    #expect(ids.map(entities.index(of:)) == Array(ids.indices))
  }

  @Test func findsTheFewestMovesBetweenUnrelatedCollections() {
    var random = SeededRandom(seed: 5)
    func sample() -> Entities<Row> {
      let ids = (0..<12).shuffled(using: &random).prefix(.random(in: 0...12, using: &random))
      return Entities(ids.map { Row(id: $0, value: .random(in: 0...1, using: &random)) })
    }
    for _ in 0..<200 { expectCorrectChanges(from: sample(), to: sample()) }
  }
}
