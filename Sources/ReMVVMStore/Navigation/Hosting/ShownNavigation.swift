/// What a host shows: the result of the steps that it has taken, and of the gestures that it has reported since.
///
/// It lags behind the navigator's state during a transition. Inside `perform`, it includes the step being performed.
public struct ShownNavigation {
  /// The stack of each tab, or the one root stack. It is empty before the first step.
  public internal(set) var roots: [HostStack] = []
  /// Whether the roots are shown as tabs.
  public internal(set) var hasTabs: Bool = false
  /// The position in ``roots`` of the selected tab.
  public internal(set) var selectedIndex: Int = 0
  /// The stacks of the modals, from the lowest up.
  public internal(set) var modals: [HostStack] = []
  /// The alert.
  public internal(set) var alert: AlertRequest?

  /// The stack that the user sees: the highest modal's, or else the selected root.
  public var topStack: HostStack? { modals.last ?? roots.dropFirst(selectedIndex).first }
}

/// A stack as a host shows it.
public struct HostStack: Identifiable {
  /// The id of the stack in the state.
  public let id: NavigationID
  /// Its screens, from the bottom up. Keep one view for each entry's id.
  public package(set) var entries: [NavigationEntry]
  /// The columns of its split view, or none for a plain stack. A narrow window shows ``entries`` as one stack.
  public let columns: [SplitColumn]
  /// How it is presented, if it is a modal's.
  public let presentation: Presentation?
  /// The entry that presented it, if it is a modal's.
  package let presenter: NavigationID?
  /// Whether a modal's presentation is animated.
  public let isAnimated: Bool
  /// The first route of its tab, which stays the same when a flow leaves its first screen behind.
  public let firstRoute: any Route

  /// The screens in one column, from the bottom up. With none, the column shows a placeholder.
  @MainActor public func entries(in column: SplitColumn) -> [NavigationEntry] {
    entries.filter { $0.column == column }
  }
}
