/// Rows that share a key: one section of a list. `groupRows` makes them, and an app can make its own.
public struct RowGroup<ID: Hashable, Element: Identifiable>: Identifiable {
  /// The key.
  public let id: ID
  /// The rows, in order.
  public var rows: Entities<Element>

  /// Makes a group.
  public init(id: ID, rows: Entities<Element>) {
    self.id = id
    self.rows = rows
  }
}

extension RowGroup: Equatable where Element: Equatable {
  /// Returns whether the keys and the rows are equal.
  public static func == (left: RowGroup, right: RowGroup) -> Bool { left.id == right.id && left.rows == right.rows }
}

extension RowGroup: Sendable where ID: Sendable, Element: Sendable {}
