import ReMVVM

/// The simulated toolkit of a ``TestHost``: the screens that are shown, and the transition or swipe in progress.
@MainActor final class TestWindow: NavigationHost {
  private(set) var roots: [HostStack] = []
  private(set) var hasTabs = false
  private(set) var modals: [(stack: HostStack, style: ModalStyle)] = []
  var selectedIndex = 0
  var alert: AlertRequest?

  var holdsTransitions: () -> Bool = { false }
  /// Completes the step that is held open.
  var transition: (@MainActor () -> Void)?
  /// The entry that the swipe in progress would close.
  var swipe: NavigationID?

  var visibleEntries: [NavigationEntry] {
    modals.last?.stack.entries ?? roots.dropFirst(selectedIndex).first?.entries ?? []
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    guard transition == nil, swipe == nil else { return false }
    let before = appearance
    var isAnimated = true
    switch step {
    case .setRoot(let stacks, let hasTabs, let selected):
      (roots, self.hasTabs) = (stacks, hasTabs)
      select(selected)
    case .setStack(let stack, let animated):
      isAnimated = animated
      replace(stack)
    case .selectTab(let tab):
      isAnimated = false
      select(tab)
    case .present(let stack, let style):
      modals.append((stack, style))
    case .dismiss(let id):
      modals = Array(modals.prefix { $0.stack.id != id })
    case .showAlert(let request):
      alert = request
    case .hideAlert(let id):
      if alert?.id == id { alert = nil }
    }
    if isAnimated, appearance != before, holdsTransitions() { transition = completion } else { completion() }
    return true
  }

  /// Pops an entry of the stack that the user sees, or dismisses the modal that it is the first of.
  func closeVisible(from entry: NavigationID) {
    var stack = modals.last?.stack ?? roots[selectedIndex]
    stack.entries = Array(stack.entries.prefix { $0.id != entry })
    if stack.entries.isEmpty { modals.removeLast() } else { replace(stack) }
  }

  /// The visible screen and alert. A step that changes neither has nothing to animate.
  private var appearance: [NavigationID?] { [visibleEntries.last?.id, alert?.id] }

  private func select(_ tab: NavigationID) {
    selectedIndex = roots.firstIndex { $0.id == tab } ?? 0
  }

  private func replace(_ stack: HostStack) {
    roots = roots.map { $0.id == stack.id ? stack : $0 }
    modals = modals.map { $0.stack.id == stack.id ? (stack, $0.style) : $0 }
  }
}
