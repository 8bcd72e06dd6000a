/// The adapter between a navigator and a UI toolkit. It performs one step at a time, and makes no navigation decisions.
@MainActor public protocol NavigationHost: AnyObject {
  /// Starts `step`, or refuses it.
  ///
  /// A step may ask for something that is already true, such as dismissing a modal that the user has just swiped away.
  /// In that case just call `completion`.
  ///
  /// Reports of gestures may be late, with one deadline: report a modal that the user has dismissed no later than
  /// during the call that presents another.
  ///
  /// - Parameters:
  ///   - step: What to change.
  ///   - completion: Call it when the transition has ended, or immediately if there is no transition.
  /// - Returns: `false` if the toolkit cannot take the step now, as during a swipe. Change nothing, and call
  ///   ``HostReconciler/resume()`` when it can.
  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool
}

/// One change for a host to make. An alert is always hidden before a modal or the root changes.
public enum HostStep {
  /// Replace the window's content with these stacks: tabs, or one stack. No modal is shown.
  /// When tabs are added or removed, the others have the stack ids and entries that they had.
  case setRoot([HostStack], hasTabs: Bool, selected: NavigationID)
  /// Make the stack with this id show exactly these entries. Only the visible stack is animated.
  case setStack(HostStack, animated: Bool)
  /// Show the tab whose stack has this id.
  case selectTab(NavigationID)
  /// Present a stack over the highest modal, or over the root. The stack has the details of its presentation.
  case present(HostStack)
  /// Dismiss the modal whose stack has this id, and the modals above it.
  case dismiss(NavigationID)
  /// Show an alert over everything.
  case showAlert(AlertRequest)
  /// Hide the alert with this id, without answering it.
  case hideAlert(NavigationID)
}
