#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// What the window shows under its modals: one container, or a tab for each.
  @MainActor final class HostedRoot {
    private(set) var containers: [any HostedContainer] = []
    private(set) var tabs: HostedTabs?

    private let context: HostContext
    /// For each tab that has its item, the lifetime of its badge.
    private var badges: [NavigationID: Lifetime] = [:]

    init(context: HostContext) {
      self.context = context
    }

    /// Returns the controller to put in the window.
    func show(_ stacks: [HostStack], asTabs: Bool) -> UIViewController {
      // A tab that stays keeps its controller, which can have only one parent.
      tabs.take()?.show([])
      containers = stacks.map { stack in
        let container = containers.first { $0.id == stack.id } ?? makeContainer(for: stack)
        container.show(stack.entries, animated: false)
        return container
      }
      badges = badges.filter { id, _ in stacks.contains { $0.id == id } }
      guard asTabs else { return containers[0].container }
      for (stack, container) in zip(stacks, containers) where badges[stack.id] == nil {
        giveTabItem(to: container.container, showing: stack)
      }
      let tabs = HostedTabs(context: context)
      self.tabs = tabs
      tabs.show(containers)
      return tabs.controller
    }

    /// Shows `stack` above the screens that `controller` already has. The stack's first entry represents those screens.
    func adopt(_ controller: UINavigationController, as stack: HostStack) {
      containers = [HostedStack(id: stack.id, controller: controller, context: context, isAdopted: true)]
    }

    private func makeContainer(for stack: HostStack) -> any HostedContainer {
      stack.columns.isEmpty ? context.makeStack(stack.id) : HostedSplit(stack, context: context)
    }

    /// A tab keeps the item of its first screen, even if a flow leaves that screen behind.
    private func giveTabItem(to container: UIViewController, showing stack: HostStack) {
      container.tabBarItem = context.screen(for: stack.entries[0]).controller.tabBarItem
      let lifetime = Lifetime(clock: context.lifetime.clock)
      badges[stack.id] = lifetime
      guard let badge = context.owner?.tabBadge else { return }
      CurrentValue(observing: { [route = stack.firstRoute] in badge(route) }).subscribe(in: lifetime) {
        [weak container] in
        container?.tabBarItem.badgeValue = $0
      }
    }
  }
#endif
