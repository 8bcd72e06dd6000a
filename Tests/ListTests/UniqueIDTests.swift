import Foundation
import ReMVVM
import TestSupport
import Testing

@MainActor struct UniqueIDTests {
  @Test func addingAKnownIDIsReportedAndDestroysNothing() {
    var entities = rows(0..<3)
    let known = Row(id: 1, value: 9)
    let reports = misuse {
      entities.append(known, fileID: "App/Shelf.swift", line: 4)
      entities.insert(known, at: 0)
      entities[id: 0] = known
      entities[id: 7] = known
      entities.append(contentsOf: [known, Row(id: 3)])
      entities.insert(contentsOf: [Row(id: 4), known, Row(id: 5)], at: 1)
    }
    #expect(entities == rows([0, 4, 5, 1, 2, 3]))
    #expect(reports.count == 6 && reports.allSatisfy { $0.problem.contains("the Row with the id 1") })
    #expect(reports.first?.fileID == "App/Shelf.swift")
  }

  @Test func aReportFromAnotherThreadReachesTheReporter() async {
    @concurrent func append() async {
      var entities = rows([1])
      entities.append(Row(id: 1))
    }
    #expect(await misuse(during: { await append() }).count == 1)
  }

  @Test func changingAnIDToAKnownOneIsReported() {
    var entities = rows(0..<3)
    #expect(misuse { entities[0].id = 2 }.count == 1)
    #expect(entities.ids == [1, 2])
  }

  @Test func upsertReplacesInPlaceOrAdds() {
    var entities = rows(0..<2)
    entities.upsert(contentsOf: [Row(id: 2), Row(id: 0, value: 1)])
    entities.upsert(Row(id: 3), at: 0)
    entities.upsert(Row(id: 2, value: 1), at: 0)
    #expect(Array(entities) == [Row(id: 3), Row(id: 0, value: 1), Row(id: 1), Row(id: 2, value: 1)])
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func reorderingAndRemovingAgreeWithAnArray(seed: UInt64) {
    func reorder<Rows: MutableCollection<Row> & RandomAccessCollection<Row>>(
      _ rows: inout Rows, step: Int, using random: SeededRandom
    ) where Rows.Index == Int {
      var random = random
      let first = Int.random(in: 0..<rows.count, using: &random)
      let second = Int.random(in: 0..<rows.count, using: &random)
      switch step % 7 {
      case 0: (rows[first], rows[second]) = (rows[second], rows[first])
      case 1: rows.shuffle(using: &random)
      case 2: rows.sort(using: KeyPathComparator(\Row.value))
      case 3: rows.reverse()
      case 4: rows[first...].sort { $0.id < $1.id }
      case 5: _ = rows.partition { $0.value > 2 }
      default: for (position, row) in rows.shuffled(using: &random).enumerated() { rows[position] = row }
      }
    }
    var array = (0..<90).map { Row(id: $0, value: $0 % 5) }
    var entities = Entities(array)
    let reports = misuse {
      for step in 0..<28 {
        let random = SeededRandom(seed: seed * 100 + UInt64(step))
        reorder(&array, step: step, using: random)
        reorder(&entities, step: step, using: random)
        // Which order a partition leaves each half in is not specified.
        if step % 7 == 5 { #expect(entities.map { $0.value > 2 } == array.map { $0.value > 2 }) }
        if step % 7 == 5 { array = Array(entities) }
        #expect(Array(entities) == array && array.map { entities.index(of: $0.id) } == Array(array.indices))
      }
    }
    #expect(reports.isEmpty)
    #expect(entities.removeFirst() == array.removeFirst() && entities.removeLast() == array.removeLast())
    #expect(entities.popLast() == array.popLast())
    entities.removeFirst(2)
    entities.removeLast(3)
    entities.removeSubrange(4...6)
    entities.reverse()
    array = array.dropFirst(2).dropLast(3)
    array.removeSubrange(4...6)
    #expect(Array(entities) == array.reversed())
  }
}
