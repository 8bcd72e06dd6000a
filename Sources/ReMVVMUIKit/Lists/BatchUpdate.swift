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
  }
#endif
