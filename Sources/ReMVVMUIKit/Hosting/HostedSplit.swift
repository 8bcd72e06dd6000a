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

    init(_ hostStack: HostStack, context: HostContext) {
      let isTriple = hostStack.columns.count == 3
      id = hostStack.id
      controller = UISplitViewController(style: isTriple ? .tripleColumn : .doubleColumn)
      compact = context.makeStack(hostStack.id)
      columns = hostStack.columns.map { ($0, context.makeStack(hostStack.id)) }
      isLaidOutCollapsed = controller.isCollapsed
      onChange = context.onChange
      super.init()
      // By default a tall iPad shows only the detail, which starts empty.
      controller.preferredDisplayMode = isTriple ? .twoDisplaceSecondary : .oneBesideSecondary
      controller.delegate = self
      // An empty navigation controller can stay blank when it is filled again.
      compact.placeholder = UIViewController()
      controller.setViewController(compact.controller, for: .compact)
      for (column, stack) in columns {
        let placeholder = column == .sidebar ? nil : context.owner?.makeColumnPlaceholder?(column)
        stack.placeholder = placeholder ?? UIViewController()
        let place: UISplitViewController.Column =
          column == .sidebar ? .primary : column == .detail ? .secondary : .supplementary
        controller.setViewController(stack.controller, for: place)
      }
      context.owner?.prepareSplitView?(controller)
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
      let isAtRest = stacks.allSatisfy { $0.isAtRest(but: controller.transitionCoordinator) }
      if isAtRest { show(entries, animated: false) }
      onChange()
    }
  }
#endif
