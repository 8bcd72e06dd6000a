/// The route of a sidebar. As the root or as a tab, it is shown in a split view.
///
///     struct FoldersRoute: SplitRoute { var hasContentColumn: Bool { true } }
///
///     router.show(MessageRoute(id: id), in: .detail)
///
/// A split view is one stack, in which each screen lies in a column. A narrow window shows it as that stack.
/// So a change of width changes nothing in the navigation.
public protocol SplitRoute: Route {
  /// Whether a third column lies between the sidebar and the detail. By default there is none.
  var hasContentColumn: Bool { get }
}

extension SplitRoute {
  /// Two columns.
  public var hasContentColumn: Bool { false }
}

/// A column of a split view. Columns compare by their order, from the leading edge.
public enum SplitColumn: Comparable, CaseIterable, Sendable {
  /// The first column.
  case sidebar
  /// The middle one of three.
  case content
  /// The last column.
  case detail
}
