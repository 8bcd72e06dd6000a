import ReMVVM
import Testing

struct ChangesTests {
  @Test func positionsFollowTheRulesOfABatchUpdate() {
    let old = rows(0..<6)
    var new = old
    new.remove(id: 1)
    new.move(id: 5, to: 0)
    new.insert(Row(id: 9), at: 2)
    new[id: 3]?.value = 1
    let changes = new.changes(since: old)
    #expect(changes.removals == [1])
    #expect(changes.inserts == [2])
    #expect(changes.moves.map { [$0.from, $0.to] } == [[5, 0]])
    #expect(changes.updates.map { [$0.from, $0.to, $0.old.value, $0.new.value] } == [[3, 4, 0, 1]])
  }

  @Test(arguments: [(0, 99), (99, 0), (50, 51), (51, 50)])
  func oneMovedRowIsOneMove(from: Int, to: Int) {
    let old = rows(0..<100)
    var new = old
    new.move(id: from, to: to)
    #expect(new.changes(since: old).moves.map { [$0.from, $0.to] } == [[from, to]])
  }

  @Test func editsThatCancelOutLeaveEqualCollections() {
    let old = rows(0..<100)
    var new = old
    new.move(id: 10, to: 80)
    #expect(new != old)
    new.move(id: 10, to: 10)
    new.remove(id: 0)
    new.insert(Row(id: 0), at: 0)
    #expect(new == old)
    #expect(new.changes(since: old).isEmpty)
  }

  @Test func comparesCopiesThatGrewApartAtEitherEnd() {
    let base = rows(0..<150)
    var front = base
    var back = base
    for id in 1...150 { front.insert(Row(id: -id), at: 0) }
    back.append(contentsOf: rows(150..<300))
    var onlyFront = front
    var onlyBack = back
    onlyFront.removeAll { $0.id >= 0 }
    onlyBack.removeAll { $0.id < 200 }
    for old in [base, front, onlyFront, []] {
      for new in [front, back, onlyBack, []] { expectCorrectChanges(from: old, to: new) }
    }
  }

  @Test func comparingRelatedCopiesLooksOnlyAtWhatChanged() {
    final class Tally { var comparisons = 0 }
    struct Counted: Identifiable, Equatable {
      let id: Int
      let tally: Tally
      var value = 0

      static func == (lhs: Self, rhs: Self) -> Bool {
        lhs.tally.comparisons += 1
        return lhs.id == rhs.id && lhs.value == rhs.value
      }
    }
    let tally = Tally()
    let old = Entities((0..<2_000).map { Counted(id: $0, tally: tally) })
    var new = old
    new[id: 1_900]?.value = 1
    #expect(new != old)
    new.insert(Counted(id: -1, tally: tally), at: 0)
    var changed: [Int] = []
    new.forEachChange(since: old) { id, _ in changed.append(id) }
    #expect(changed == [-1, 1_900])
    #expect(new.changes(since: old).updates.map(\.to) == [1_901])
    #expect(tally.comparisons < 50)
  }
}
