/// The difference between two lists of ``RowGroup``s, in the terms of a table view's batch update.
///
/// Apply the removals, inserts and moves, of sections and of rows, in one batch. Apply the updates after it, at their new
/// positions. Removals and the sources of moves are old positions; inserts and the targets of moves are new ones.
///
/// It asks for nothing that UIKit refuses:
///
/// - The rows of a removed or an inserted section go and come with it, and are not listed.
/// - A row that leaves a removed section is an insert, and one that enters an inserted section is a removal.
/// - A section that moves while rows enter, leave or move within it is removed and inserted instead.
public struct SectionChanges<Key: Hashable, Element: Identifiable> {
  /// Where a row is.
  public struct Position: Hashable, Comparable, Sendable {
    /// The position of its section.
    public let section: Int
    /// Its position in that section.
    public let row: Int

    /// Makes a position.
    public init(section: Int, row: Int) {
      self.section = section
      self.row = row
    }

    /// Orders positions as a list shows them.
    public static func < (left: Position, right: Position) -> Bool {
      (left.section, left.row) < (right.section, right.row)
    }
  }

  /// A row that went to another section, or changed places with others in its own.
  public struct Move: Hashable, Sendable {
    /// The position in the old list.
    public let from: Position
    /// The position in the new list.
    public let to: Position
  }

  /// A row whose id stayed and whose value changed.
  public struct Update {
    /// The row as it was.
    public let old: Element
    /// The row as it is.
    public let new: Element
    /// The position in the new list.
    public let to: Position
  }

  /// The changes to the sections. One is updated if anything in its rows has changed, so its header may need to be.
  public let sections: EntityChanges<RowGroup<Key, Element>>
  /// The new positions of the added rows, ascending.
  public let inserts: [Position]
  /// The old positions of the removed rows, ascending.
  public let removals: [Position]
  /// The moves of rows, by ascending new position.
  public let moves: [Move]
  /// The updates of rows, by ascending new position.
  public let updates: [Update]

  /// Whether the two lists are equal.
  public var isEmpty: Bool { sections.isEmpty }
}

extension SectionChanges: Equatable where Element: Equatable {}
extension SectionChanges: Sendable where Key: Sendable, Element: Sendable {}
extension SectionChanges.Update: Equatable where Element: Equatable {}
extension SectionChanges.Update: Sendable where Element: Sendable {}
