import ReMVVM

/// A presented stack: in a popover if it has an anchor, and otherwise in a window over its presenter's.
final class Modal {
  let stack: StackView
  /// Its own window, or the one that its popover is in.
  let window: Window

  private let lifetime = Lifetime()

  init(_ hostStack: HostStack, over parent: Window, at anchor: Widget?, context: StackView.Context) {
    let stack = StackView(hostStack, context: context, hasWindowButtons: anchor == nil)
    self.stack = stack
    let reconciler = context.reconciler
    if let anchor {
      window = parent
      _ = Popover(stack.widget, at: anchor, in: lifetime) { stack.firstEntry.map(reconciler.userClosed) }.styled(
        "screen")
      return
    }
    // The window stays until a step dismisses it, so a screen's veto just works.
    window = Window(stack.widget, over: parent, in: lifetime) { stack.firstEntry.map(reconciler.userAskedToClose) }
    stack.title.subscribe(in: lifetime, window.setTitle)
    if hostStack.presentation == .fullScreen { window.fillScreen() }
    window.present()
  }

  func close() {
    lifetime.end()
  }
}
