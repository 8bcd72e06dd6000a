#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// The screens that were last set on a stack, without those that the user has popped since.
  ///
  /// SwiftUI may write a binding late, twice, or to reset a container that has just changed. So each binding names the top
  /// screen that it was drawn with, and only a write that the user could have caused closes anything.
  @MainActor @Observable final class HostedStack: Identifiable {
    nonisolated let id: NavigationID
    let firstRoute: any Route
    let columns: [SplitColumn]
    private(set) var screens: [HostedScreen]
    /// By default a tall iPad shows only the detail, which starts empty.
    var columnVisibility: NavigationSplitViewVisibility = .all

    private let clock: AppClock
    /// Set while the last change is still being animated, during which no gesture ends.
    @ObservationIgnored private var animation: Lifetime?
    /// Whether it is a modal that closes with one above it. It must not show meanwhile, as it may be the last user's.
    var isSkipped: Bool = false
    @ObservationIgnored private var isCollapsed: Bool = false
    @ObservationIgnored private weak var reconciler: HostReconciler?

    init(_ stack: HostStack, screens: [HostedScreen], reconciler: HostReconciler) {
      id = stack.id
      firstRoute = stack.firstRoute
      columns = stack.columns
      self.screens = screens
      self.reconciler = reconciler
      clock = reconciler.navigator.lifetime.clock
      didChange()
    }

    var isHidden: Bool { isSkipped || reconciler?.isHiddenByLock(id) == true }

    /// The top screen of each column.
    var visibleScreens: [HostedScreen] {
      columns.isEmpty || isCollapsed ? screens.suffix(1) : columns.compactMap { screens(in: $0).last }
    }

    /// - Parameter column: `nil` for a stack that has none.
    func screens(in column: SplitColumn?) -> [HostedScreen] { screens.filter { $0.entry.column == column } }

    /// For a `body`: it changes nothing that is observed.
    func noteWidth(isNarrow: Bool) {
      if exchange(&isCollapsed, with: isNarrow) != isNarrow { didChange() }
    }

    func show(_ new: [HostedScreen]) {
      if new != screens { didChange() }
      screens = new
    }

    /// The screens above the first of a column.
    subscript(pathIn column: SplitColumn?, top top: NavigationID?) -> [HostedScreen] {
      get { Array(screens(in: column).dropFirst()) }
      set {
        let path = self[pathIn: column, top: top]
        guard newValue != path else { return }
        close(path.last?.id == top && path.starts(with: newValue) ? Array(path.dropFirst(newValue.count)) : [])
      }
    }

    /// The column that a collapsed split view shows. Going back from a column's first screen writes only this.
    subscript(compactColumnWithTop top: NavigationID?) -> NavigationSplitViewColumn {
      get { screens.last?.entry.column.map(NavigationSplitViewColumn.init) ?? .sidebar }
      set {
        guard newValue != self[compactColumnWithTop: top] else { return }
        let left = columns.drop { NavigationSplitViewColumn($0) != newValue }.dropFirst()
        close(isCollapsed && screens.last?.id == top ? left.flatMap { screens(in: $0) } : [])
      }
    }

    private func didChange() {
      let animation = Lifetime(clock: clock)
      self.animation = animation
      AnySignal.timer(after: .milliseconds(300)).subscribe(in: animation) { [weak self] in
        self?.animation = nil
        // A new column may have discarded its path.
        if self?.columns.isEmpty == false { self?.redraw() }
      }
    }

    /// Makes SwiftUI read its bindings again, which undoes a write.
    private func redraw() {
      withMutation(keyPath: \.screens) {}
    }

    private func close(_ popped: [HostedScreen]) {
      guard let first = popped.first, animation == nil else { return redraw() }
      screens.removeAll(where: popped.contains)
      reconciler?.userClosed(first.id)
    }
  }

  extension NavigationSplitViewColumn {
    fileprivate init(_ column: SplitColumn) {
      self = column == .sidebar ? .sidebar : column == .content ? .content : .detail
    }
  }
#endif
