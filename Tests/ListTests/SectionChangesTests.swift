import ReMVVM
import TestSupport
import Testing

/// Applies changes as a table view would, and expects none that UIKit refuses.
struct SectionedTable {
  struct Section: Equatable {
    let id: Int
    var rows: [Row]
  }

  var sections: [Section] = []

  mutating func apply(_ changes: SectionChanges<Int, Row>, toReach new: Entities<RowGroup<Int, Row>>) {
    let old = sections
    let leavingSections = changes.sections.removals + changes.sections.moves.map(\.from)
    let leaving = changes.removals + changes.moves.map(\.from)
    let newSections =
      changes.sections.inserts.map { ($0, Section(id: new[$0].id, rows: Array(new[$0].rows))) }
      + changes.sections.moves.map { ($0.to, old[$0.from]) }
    let newRows =
      changes.inserts.map { ($0, new[$0.section].rows[$0.row]) }
      + changes.moves.map { ($0.to, old[$0.from.section].rows[$0.from.row]) }
    #expect(Set(leavingSections).isDisjoint(with: leaving.map(\.section)))
    #expect(Set(newSections.map(\.0)).isDisjoint(with: newRows.map(\.0.section)))
    for positions in [changes.inserts, changes.removals, changes.moves.map(\.to), changes.updates.map(\.to)] {
      #expect(positions == Set(positions).sorted())
    }

    for position in leaving.sorted(by: >) { sections[position.section].rows.remove(at: position.row) }
    for position in leavingSections.sorted(by: >) { sections.remove(at: position) }
    for (position, section) in newSections.sorted(by: { $0.0 < $1.0 }) { sections.insert(section, at: position) }
    for (to, row) in newRows.sorted(by: { $0.0 < $1.0 }) { sections[to.section].rows.insert(row, at: to.row) }
    for update in changes.updates {
      #expect(exchange(&sections[update.to.section].rows[update.to.row], with: update.new) == update.old)
    }
  }
}

struct SectionChangesTests {
  private typealias Position = SectionChanges<Int, Row>.Position

  private func groups(_ sections: KeyValuePairs<Int, [Int]>) -> Entities<RowGroup<Int, Row>> {
    Entities(sections.map { RowGroup(id: $0, rows: rows($1)) })
  }

  @Test func aRowMovesBetweenSectionsAndIsUpdatedThere() {
    var new = groups([0: [1], 1: [3, 2]])
    new[1].rows[1].value = 1
    let changes = new.sectionChanges(since: groups([0: [1, 2], 1: [3]]))
    #expect(changes.moves.map { [$0.from, $0.to] } == [[Position(section: 0, row: 1), Position(section: 1, row: 1)]])
    #expect(changes.updates.map(\.to) == [Position(section: 1, row: 1)])
    #expect(changes.inserts.isEmpty && changes.removals.isEmpty && changes.sections.updates.count == 2)
  }

  @Test func aRowThatLeavesARemovedSectionOrEntersANewOneIsNotMoved() {
    let changes = groups([1: [2, 1], 2: [3]]).sectionChanges(since: groups([0: [1], 1: [2, 3]]))
    #expect(changes.sections.removals == [0] && changes.sections.inserts == [1] && changes.moves.isEmpty)
    #expect(changes.inserts == [Position(section: 0, row: 1)] && changes.removals == [Position(section: 1, row: 1)])
  }

  @Test func aSectionMovesUnlessItsRowsChangePlacesToo() {
    let old = groups([0: [1], 1: [2], 2: [3]])
    let moved = groups([2: [3], 0: [1], 1: [2]]).sectionChanges(since: old)
    #expect(moved.sections.moves.map { [$0.from, $0.to] } == [[2, 0]] && moved.sections.inserts.isEmpty)
    let replaced = groups([2: [4, 3], 0: [1], 1: [2]]).sectionChanges(since: old)
    #expect(replaced.sections.removals == [2] && replaced.sections.inserts == [0])
    #expect(replaced.sections.moves.isEmpty && replaced.inserts.isEmpty)
  }

  @Test func anAppsOwnGroupsReplayEvenIfEmptyOrSharingRows() {
    var random = SeededRandom(seed: 1)
    var table = SectionedTable()
    var old = Entities<RowGroup<Int, Row>>()
    func sample(_ count: Int) -> [Int] {
      let ids = (0..<count).filter { _ in Int.random(in: 0..<4, using: &random) > 0 }
      return Bool.random(using: &random) ? ids : ids.shuffled(using: &random)
    }
    for _ in 0..<400 {
      let new = Entities(
        sample(4).map { key in
          RowGroup(id: key, rows: Entities(sample(3).map { Row(id: $0, value: .random(in: 0...1, using: &random)) }))
        })
      let changes = new.sectionChanges(since: old)
      table.apply(changes, toReach: new)
      #expect(table.sections == new.map { .init(id: $0.id, rows: Array($0.rows)) })
      #expect(changes.isEmpty == (exchange(&old, with: new) == new))
    }
  }
}
