#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Changes as index paths.
  struct BatchUpdate: Sendable {
    var removedSections: [Int] = []
    var insertedSections: [Int] = []
    var movedSections: [(from: Int, to: Int)] = []
    let removals: [IndexPath]
    let inserts: [IndexPath]
    let moves: [(from: IndexPath, to: IndexPath)]
    var reconfigured: [IndexPath] = []
    /// The updated rows that need another class of cell. UIKit throws if one of those is reconfigured.
    var reloaded: [IndexPath] = []

    init<Row>(_ changes: EntityChanges<Row>, section: Int) {
      func path(_ position: Int) -> IndexPath { IndexPath(item: position, section: section) }
      removals = changes.removals.map(path)
      inserts = changes.inserts.map(path)
      moves = changes.moves.map { (path($0.from), path($0.to)) }
      reconfigured = changes.updates.map { path($0.to) }
    }

    init<Key, Row>(_ changes: SectionChanges<Key, Row>, needsNewCell: (_ old: Row, _ new: Row) -> Bool) {
      func path(_ position: SectionChanges<Key, Row>.Position) -> IndexPath {
        IndexPath(item: position.row, section: position.section)
      }
      removedSections = changes.sections.removals
      insertedSections = changes.sections.inserts
      movedSections = changes.sections.moves.map { ($0.from, $0.to) }
      removals = changes.removals.map(path)
      inserts = changes.inserts.map(path)
      moves = changes.moves.map { (path($0.from), path($0.to)) }
      for update in changes.updates {
        if needsNewCell(update.old, update.new) {
          reloaded.append(path(update.to))
        } else {
          reconfigured.append(path(update.to))
        }
      }
    }

    /// Whether it is better to reload. UIKit's time grows with the changes, and nobody could follow so many animations.
    var isLarge: Bool {
      removedSections.count + insertedSections.count + movedSections.count + removals.count + inserts.count
        + moves.count > 100
    }

    /// Whether it changes what lies above a row that stays, by more than `rows` rows or by any section.
    func shifts(_ old: IndexPath, to new: IndexPath, byOver rows: Int) -> Bool {
      let sections =
        (removedSections + movedSections.map(\.from)).contains { $0 < old.section }
        || (insertedSections + movedSections.map(\.to)).contains { $0 < new.section }
      return sections
        || (removals + moves.map(\.from)).count { $0 < old } + (inserts + moves.map(\.to)).count { $0 < new } > rows
    }

    /// Where a row is afterwards or, if it has gone, whatever takes its place. `nil` if its section has gone or moved.
    func place(of old: IndexPath) -> IndexPath? {
      func position(of old: Int, leaving: [Int], arriving: [Int]) -> Int {
        let stays = !leaving.contains(old)
        return arriving.sorted().reduce(old - leaving.count { $0 < old }) { $1 < $0 || $1 == $0 && stays ? $0 + 1 : $0 }
      }
      func rows(_ paths: [IndexPath], in section: Int) -> [Int] { paths.filter { $0.section == section }.map(\.item) }

      let leavingSections = removedSections + movedSections.map(\.from)
      guard !leavingSections.contains(old.section) else { return nil }
      let section = position(
        of: old.section, leaving: leavingSections, arriving: insertedSections + movedSections.map(\.to))
      let leaving = rows(removals + moves.map(\.from), in: old.section)
      let arriving = rows(inserts + moves.map(\.to), in: section)
      return IndexPath(item: position(of: old.item, leaving: leaving, arriving: arriving), section: section)
    }
  }
#endif
