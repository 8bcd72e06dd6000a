import ReMVVM

/// What a window shows under its modals: one stack, or several as tabs.
final class RootView {
  /// Holds the root, and for the length of a fade the one before it.
  let widget = Deck()
  private(set) var stacks: [StackView] = []
  private(set) var selected: StackView?

  private let context: StackView.Context
  private var tabs = Deck()
  private var tabsLifetime = Lifetime()

  init(context: StackView.Context) {
    self.context = context
  }

  func show(_ new: [HostStack], hasTabs: Bool, selected: NavigationID, completion: @escaping () -> Void) {
    let departing = widget.shown
    let departingStacks = stacks
    tabs = Deck()
    tabsLifetime = Lifetime()
    stacks = new.map { StackView($0, context: context, tabs: hasTabs ? tabs : nil) }
    for stack in stacks { tabs.add(stack.widget, title: stack.title.value) }
    selectTab(selected)
    reportTabClicks()

    widget.add(tabs)
    widget.show(tabs, .fade) { [widget] in
      if let departing { withExtendedLifetime(departingStacks) { widget.remove(departing) } }
      completion()
    }
  }

  func selectTab(_ id: NavigationID) {
    selected = stacks.first { $0.id == id }
    if let selected { tabs.show(selected.widget) }
  }

  private func reportTabClicks() {
    tabs.on("notify::visible-child", in: tabsLifetime) { [weak self] in
      guard let self, let shown = stacks.first(where: { $0.widget === tabs.shown }), shown !== selected else { return }
      selected = shown
      context.reconciler.userSelectedTab(shown.id)
    }
  }
}
