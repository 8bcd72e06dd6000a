/// The simulated toolkit of a ``TestHost``: its width, and the transition or swipe in progress.
@MainActor final class TestWindow: NavigationHost {
  let reconciler: HostReconciler
  var isNarrow: Bool = false
  var holdsTransitions: Bool = false
  /// Completes the step that is held open.
  var transition: (@MainActor () -> Void)?
  /// The entry that the swipe in progress would close.
  var swipe: NavigationID?

  init(_ navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
  }

  var shown: ShownNavigation { reconciler.shown }

  /// The columns that are side by side.
  var columns: [SplitColumn] { isNarrow ? [] : shown.topStack?.columns ?? [] }

  /// The top screen or, where there are columns, that of each.
  var visibleEntries: [NavigationEntry] {
    guard let stack = shown.topStack else { return [] }
    return columns.isEmpty ? stack.entries.suffix(1) : columns.compactMap { stack.entries(in: $0).last }
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    guard transition == nil, swipe == nil else { return false }
    let isAnimated =
      switch step {
      case .setStack(_, let animated): animated
      case .present(let stack): stack.isAnimated
      case .selectTab: false
      default: true
      }
    if isAnimated, holdsTransitions, appearance(of: shown) != reconciler.departing.map(appearance) {
      transition = completion
    } else {
      completion()
    }
    return true
  }

  /// A front end releases the host of a closed window. A test may keep it, to check for leaks.
  func closeWithItsNavigator() {
    guard reconciler.navigator.windows != nil else { return }
    transition = nil
    swipe = nil
    reconciler.forgetScreens()
  }

  /// A step that changes neither the top screen nor the alert has nothing to animate.
  private func appearance(of shown: ShownNavigation) -> [NavigationID?] {
    [shown.topStack?.entries.last?.id, shown.alert?.id]
  }
}
