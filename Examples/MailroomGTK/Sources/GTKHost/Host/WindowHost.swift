import ReMVVM

/// Puts a navigator on the display: the root in one window, and each modal or alert over it.
final class WindowHost: NavigationHost {
  /// The window of the root.
  let window: Window

  private let context: StackView.Context
  private let root: RootView
  private let lifetime = Lifetime()
  private var modals: [Modal] = []
  private var alert: Alert?

  /// Opens the window. `onClose` is called when the user wants it closed.
  init(navigator: Navigator, views: ViewTable<Screen>, style: WindowStyle, onClose: @escaping () -> Void) {
    context = StackView.Context(reconciler: HostReconciler(navigator: navigator), views: views, style: style)
    root = RootView(context: context)
    window = Window(style.decorate(root.widget, lifetime), in: lifetime, onClose: onClose)
    window.setTitle(style.title)
    window.setSize(width: style.size.width, height: style.size.height)
    window.on("notify::is-active", in: lifetime) { [window] in if window.isActive { navigator.bringToFront() } }
    navigator.store.select(\.isLocked).subscribe(in: lifetime) { [unowned self] _ in hideWhatIsLocked() }
    context.reconciler.start(self)
  }

  /// Carries out one of the reconciler's steps.
  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    defer { hideWhatIsLocked() }
    switch step {
    case .setRoot(let stacks, let hasTabs, let selected):
      root.show(stacks, hasTabs: hasTabs, selected: selected, completion: completion)
      // GTK has moved the focus into the new root, where a Return that is still held down would press a button.
      if hasTabs { window.clearFocus() }
      if !window.isVisible { showWindow() }
      return true
    case .setStack(let stack, let animated):
      guard let view = (root.stacks + modals.map(\.stack)).first(where: { $0.id == stack.id }) else { break }
      view.show(stack, animated: animated, completion: completion)
      return true
    case .selectTab(let id):
      root.selectTab(id)
    case .present(let stack):
      modals.append(Modal(stack, over: topWindow, at: anchor(named: stack.presentation?.anchor), context: context))
    case .dismiss(let id):
      while modals.contains(where: { $0.stack.id == id }) { modals.removeLast().close() }
    case .showAlert(let request):
      alert = Alert(request, over: topWindow, at: anchor(named: request.anchor), reconciler: context.reconciler)
    case .hideAlert:
      alert.take()?.close()
    }
    // Tabs change at once, and GTK has no transition for a window.
    completion()
    return true
  }

  func close() {
    alert.take()?.close()
    while let modal = modals.popLast() { modal.close() }
    lifetime.end()
  }

  /// A lock has a window of its own, which the user can move aside.
  private func hideWhatIsLocked() {
    let isHidden = context.reconciler.isHiddenByLock
    root.widget.isVisible = !root.stacks.contains { isHidden($0.id) }
    for modal in modals { modal.stack.widget.isVisible = !isHidden(modal.stack.id) }
  }

  private var topWindow: Window { modals.last?.window ?? window }

  private func anchor(named name: String?) -> Widget? {
    name.flatMap { (modals.last?.stack ?? root.selected)?.anchor(named: $0) }
  }

  /// Once it has content, and before anything is shown over it.
  private func showWindow() {
    if context.reconciler.navigator.state.isForOneRoute {
      root.selected?.title.subscribe(in: lifetime, window.setTitle)
      window.setSize(width: 560, height: 480)
    }
    window.present()
  }
}
