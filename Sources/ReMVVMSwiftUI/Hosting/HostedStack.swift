#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// The screens that were last set on a stack, without those that the user has popped since.
  @MainActor @Observable final class HostedStack: Identifiable {
    nonisolated let id: NavigationID
    let firstRoute: any Route
    private(set) var screens: [HostedScreen]
    /// Whether a split view is shown as one stack.
    private(set) var isCollapsed: Bool
    /// By default a tall iPad shows only the detail, which starts empty.
    var columnVisibility: NavigationSplitViewVisibility = .all

    private let allColumns: [SplitColumn]
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(_ stack: HostStack, screens: [HostedScreen], isCollapsed: Bool, reconciler: HostReconciler) {
      id = stack.id
      firstRoute = stack.firstRoute
      allColumns = stack.columns
      self.screens = screens
      self.isCollapsed = isCollapsed
      self.reconciler = reconciler
    }

    /// The columns that are shown side by side, if any.
    var columns: [SplitColumn] { isCollapsed ? [] : allColumns }

    var isHiddenByLock: Bool { reconciler?.isHiddenByLock(id) == true }

    /// The top screen of each column.
    var visibleScreens: [HostedScreen] {
      columns.isEmpty ? screens.suffix(1) : columns.compactMap { screens(in: $0).last }
    }

    /// - Parameter column: `nil` for the whole stack.
    func screens(in column: SplitColumn?) -> [HostedScreen] {
      column == nil ? screens : screens.filter { $0.entry.column == column }
    }

    func show(_ new: [HostedScreen]) {
      let firsts = columns.map { screens(in: $0).first }
      screens = new
      // A column with a new first screen gets a new `NavigationStack`.
      for (column, first) in zip(columns, firsts) where screens(in: column).first != first {
        for screen in screens(in: column) { screen.hasAppeared = false }
      }
    }

    /// Returns whether its screens get new views.
    @discardableResult func setCollapsed(_ newValue: Bool) -> Bool {
      guard newValue != isCollapsed, !allColumns.isEmpty else { return false }
      isCollapsed = newValue
      for screen in screens { screen.hasAppeared = false }
      return true
    }

    /// The screens above the first of a column. SwiftUI may write it late, twice, with no change, or to empty the path
    /// of a stack that is new or is going away.
    subscript(pathIn column: SplitColumn?, above first: NavigationID) -> [HostedScreen] {
      get {
        let screens = screens(in: column)
        return screens.first?.id == first ? Array(screens.dropFirst()) : []
      }
      set {
        let path = self[pathIn: column, above: first]
        guard newValue != path, (column == nil) == columns.isEmpty else { return }
        let popped = path.dropFirst(newValue.count)
        // A real pop shortens the current path and removes a screen that has appeared. Any other write is stale, so
        // make SwiftUI read the path again.
        guard path.starts(with: newValue), popped.contains(where: \.hasAppeared), let firstPopped = popped.first else {
          return withMutation(keyPath: \.screens) {}
        }
        screens.removeAll(where: popped.contains)
        reconciler?.userClosed(firstPopped.id)
      }
    }
  }
#endif
