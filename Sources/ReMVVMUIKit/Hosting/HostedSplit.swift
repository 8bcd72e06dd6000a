#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A split view, with a navigation controller for each column and one more for a narrow window.
  ///
  /// Left to itself, UIKit collapses by pushing one navigation controller onto another, and then no stack says what the
  /// user has closed. So the screens are moved here, to and from the `.compact` column.
  @MainActor final class HostedSplit: NSObject, HostedContainer, UISplitViewControllerDelegate {
    // Invariant: every entry is in `compact` if `isLaidOutCollapsed`, and otherwise in its column. That may lag behind
    // `controller.isCollapsed` until a transition has ended.

    let id: NavigationID
    let controller: UISplitViewController

    private let compact: HostedStack
    private let columns: [(column: SplitColumn, stack: HostedStack)]
    private let onChange: @MainActor () -> Void
    private var entries: [NavigationEntry] = []
    private var isLaidOutCollapsed: Bool

    init(_ hostStack: HostStack, makeStack: (SplitColumn?) -> HostedStack, onChange: @escaping @MainActor () -> Void) {
      let isTriple = hostStack.columns.count == 3
      id = hostStack.id
      controller = UISplitViewController(style: isTriple ? .tripleColumn : .doubleColumn)
      compact = makeStack(nil)
      columns = hostStack.columns.map { ($0, makeStack($0)) }
      isLaidOutCollapsed = controller.isCollapsed
      self.onChange = onChange
      super.init()
      // By default a tall iPad shows only the detail, which starts empty.
      controller.preferredDisplayMode = isTriple ? .twoDisplaceSecondary : .oneBesideSecondary
      controller.delegate = self
      controller.setViewController(compact.controller, for: .compact)
      for (column, stack) in columns {
        let place: UISplitViewController.Column =
          column == .sidebar ? .primary : column == .detail ? .secondary : .supplementary
        controller.setViewController(stack.controller, for: place)
      }
    }

    var container: UIViewController { controller }
    /// The columns come first, in order.
    var stacks: [HostedStack] { columns.map(\.stack) + [compact] }

    func show(_ entries: [NavigationEntry], animated: Bool) {
      let old = exchange(&self.entries, with: entries)
      let own = stacks.reduce(into: [:]) { $0.merge($1.ownControllers) { first, _ in first } }
      let isMoving = exchange(&isLaidOutCollapsed, with: controller.isCollapsed) != controller.isCollapsed
      if isLaidOutCollapsed {
        for (_, stack) in columns { stack.show([], ownControllers: [:], animated: false) }
        compact.show(entries, ownControllers: own, animated: animated && !isMoving)
      } else {
        compact.show([], ownControllers: [:], animated: false)
        for (column, stack) in columns {
          let inColumn = entries.filter { $0.column == column }
          // A column that is replaced changes at once, as in the system's apps.
          let keepsFirst = inColumn.first === old.first { $0.column == column }
          stack.show(inColumn, ownControllers: own, animated: animated && !isMoving && keepsFirst)
        }
      }
    }

    func removeClosedEntries() -> NavigationID? {
      let closed = stacks.compactMap { $0.removeClosedEntries() }.first
      // After a report the reconciler sets the stack again, and that moves the screens.
      if closed == nil, isLaidOutCollapsed != controller.isCollapsed { show(entries, animated: false) }
      return closed
    }

    func splitViewControllerDidCollapse(_ svc: UISplitViewController) { widthDidChange() }

    func splitViewControllerDidExpand(_ svc: UISplitViewController) { widthDidChange() }

    /// Moves the screens at once if that is safe, so that a rotation shows no empty column.
    private func widthDidChange() {
      let rotation = controller.transitionCoordinator
      let isAtRest = stacks.allSatisfy { $0.isUnchanged && $0.hasNoTransition(but: rotation) }
      if isAtRest { show(entries, animated: false) }
      onChange()
    }
  }
#endif
