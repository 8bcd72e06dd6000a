/// The route of a sidebar. As the root or as a tab, it is shown in a split view.
///
///     struct FoldersRoute: SplitRoute { var hasContentColumn: Bool { true } }
///
///     router.show(MessageRoute(id: id), in: .detail)
///
/// A split view is one stack, in which each screen lies in a column. A narrow window, and a host that has no columns,
/// show it as that stack. So a change of width changes nothing in the navigation.
public protocol SplitRoute: Route {
  /// Whether a third column lies between the sidebar and the detail. By default there is none.
  var hasContentColumn: Bool { get }
}

extension SplitRoute {
  /// Two columns.
  public var hasContentColumn: Bool { false }
}

/// A column of a split view. Columns compare by their order, from the leading edge.
public struct SplitColumn: Hashable, Comparable, Sendable, CustomStringConvertible {
  private let position: Int
  /// Its name.
  public let description: String

  /// The first column.
  public static let sidebar: SplitColumn = SplitColumn(position: 0, description: "sidebar")
  /// The middle one of three.
  public static let content: SplitColumn = SplitColumn(position: 1, description: "content")
  /// The last column.
  public static let detail: SplitColumn = SplitColumn(position: 2, description: "detail")

  package static let all: [SplitColumn] = [.sidebar, .content, .detail]

  /// Whether `left` comes before `right`.
  public static func < (left: SplitColumn, right: SplitColumn) -> Bool { left.position < right.position }
}
