import Foundation
import ReMVVM
import Testing

struct EntitiesTests {
  @Test func aRepeatedIDKeepsItsFirstPositionAndLastValue() {
    var entities: Entities = [Row(id: 1), Row(id: 2), Row(id: 1, value: 1), Row(id: 3)]
    entities.upsert(Row(id: 2, value: 2))
    entities.upsert(Row(id: 3, value: 3), at: 0)
    #expect(Array(entities) == [Row(id: 1, value: 1), Row(id: 2, value: 2), Row(id: 3, value: 3)])
  }

  @Test func assigningNilRemovesAndAssigningToAnAbsentIDAppends() {
    var entities = rows(1...3)
    entities[id: 2] = nil
    entities[id: 0] = Row(id: 0)
    #expect(entities.map(\.id) == [1, 3, 0])
  }

  @Test func anEditThatChangesTheIDKeepsThePosition() {
    var entities = rows(1...3)
    entities[id: 2]?.id = 9
    #expect(entities.map(\.id) == [1, 9, 3])
    #expect(entities[id: 2] == nil)
    #expect(entities.index(of: 9) == 1)
  }

  @Test func anAbsentIDChangesNothing() {
    var entities = rows(1...3)
    entities[id: 9]?.value = 1
    entities.move(id: 9, to: 0)
    #expect(entities.remove(id: 9) == nil)
    #expect(entities.index(of: 9) == nil)
    #expect(entities == rows(1...3))
  }

  @Test func aThrowingEditLosesNothing() {
    func fail(_: inout Row?) throws { throw CancellationError() }
    var entities = rows(1...3)
    #expect(throws: CancellationError.self) { try fail(&entities[id: 2]) }
    #expect(throws: CancellationError.self) { try entities.sort { _, _ in throw CancellationError() } }
    #expect(entities == rows(1...3))
  }

  @Test func sortingIsStable() {
    var entities = rows(0..<100)
    entities.sort { $0.id % 2 < $1.id % 2 }
    #expect(entities.map(\.id) == Array(stride(from: 0, to: 100, by: 2)) + stride(from: 1, to: 100, by: 2))
    #expect(entities.index(of: 1) == 50)
  }

  @Test func removesSomeOrAll() {
    var entities = rows(0..<100)
    entities.removeAll { $0.id > 2 }
    #expect(entities == rows(0...2))
    entities.removeAll()
    #expect(entities.isEmpty && entities.first == nil && entities[id: 0] == nil)
  }

  #if os(macOS) || os(Linux)
    @Test func aPositionOutOfRangeTraps() async {
      await #expect(processExitsWith: .failure) { _ = rows(1...3)[3] }
      await #expect(processExitsWith: .failure) {
        var entities = rows(1...3)
        entities.move(id: 1, to: 3)
      }
    }
  #endif

  @Test func printsAndMirrorsLikeAnArray() {
    let entities = rows(1...2)
    let mirror = Mirror(reflecting: entities)
    #expect("\(entities)" == "\(Array(entities))")
    #expect(mirror.displayStyle == .collection)
    #expect(mirror.children.map { $0.value as? Row } == Array(entities))
  }

  @Test func isCodedAsAPlainArray() throws {
    let entities = rows((0..<50).reversed())
    let data = try JSONEncoder().encode(entities)
    #expect(try JSONDecoder().decode([Row].self, from: data) == Array(entities))
    #expect(try JSONDecoder().decode(Entities<Row>.self, from: data) == entities)
  }

  @Test func decodingARepeatedIDThrowsAndNamesIt() throws {
    let data = try JSONEncoder().encode([Row(id: 42), Row(id: 7), Row(id: 42)])
    let error = #expect(throws: DecodingError.self) { try JSONDecoder().decode(Entities<Row>.self, from: data) }
    #expect(String(describing: error).contains("The id 42 is repeated, at positions 0 and 2."))
  }

  @Test func crossesToAnotherTask() async {
    let entities = rows(0..<100)
    #expect(await Task.detached { entities.index(of: 60) }.value == 60)
  }

  @MainActor @Test func holdsElementsWhoseConformancesAreIsolated() throws {
    let old: Entities = [Isolated(id: 1), Isolated(id: 2)]
    var new = try JSONDecoder().decode(Entities<Isolated>.self, from: JSONEncoder().encode(old))
    #expect(new == old)
    new[id: 2]?.isLiked.toggle()
    #expect(new.changes(since: old).updates.map(\.to) == [1])
  }

  @Test func releasesAnElementWithTheLastCopyThatHoldsIt() {
    final class Object: Identifiable {}
    var entities = Entities((0..<100).map { _ in Object() })
    var copy = entities
    weak let removed = entities[50]
    weak let kept = entities[51]
    entities.remove(id: entities[50].id)
    #expect(removed != nil)
    copy.removeAll()
    #expect(removed == nil && kept != nil)
    entities.removeAll()
    #expect(kept == nil)
  }

  @Test func editsInPlaceWhenThereIsNoCopy() {
    final class Storage {}
    struct Holder: Identifiable {
      let id: Int
      var storage = Storage()
      mutating func isUnique() -> Bool { isKnownUniquelyReferenced(&storage) }
    }
    var entities = Entities((0..<200).map { Holder(id: $0) })
    let alone = entities[id: 100]?.isUnique()
    let copy = entities
    let shared = entities[id: 100]?.isUnique()
    withExtendedLifetime(copy) { #expect(alone == true && shared == false) }
  }
}

@MainActor private struct Isolated: @MainActor Identifiable, @MainActor Equatable, @MainActor Codable {
  var id: Int
  var isLiked = false
}
