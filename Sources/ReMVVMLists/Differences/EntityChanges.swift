/// The difference between two ``Entities``, in the terms of a table view's batch update.
///
/// Removals and the sources of moves are positions in the old collection; inserts and the targets of moves are
/// positions in the new one. Apply those three in one batch. A row can be both moved and updated, which a batch does
/// not allow, so apply the updates after it, at their new positions.
public struct EntityChanges<Element> {
  /// An element that changed places with others, rather than being shifted by inserts and removals.
  public struct Move: Hashable, Sendable {
    /// The position in the old collection.
    public let from: Int
    /// The position in the new collection.
    public let to: Int
  }

  /// An element whose id stayed and whose value changed.
  public struct Update {
    /// The element as it was.
    public let old: Element
    /// The element as it is.
    public let new: Element
    /// The position in the old collection.
    public let from: Int
    /// The position in the new collection.
    public let to: Int
  }

  /// The new positions of the added elements, ascending.
  public let inserts: [Int]
  /// The old positions of the removed elements, ascending.
  public let removals: [Int]
  /// The moves, by ascending new position.
  public let moves: [Move]
  /// The updates, by ascending new position.
  public let updates: [Update]

  /// Whether the two collections are equal.
  public var isEmpty: Bool { inserts.isEmpty && removals.isEmpty && moves.isEmpty && updates.isEmpty }
}

extension EntityChanges: Equatable where Element: Equatable {}
extension EntityChanges: Sendable where Element: Sendable {}
extension EntityChanges.Update: Equatable where Element: Equatable {}
extension EntityChanges.Update: Sendable where Element: Sendable {}
