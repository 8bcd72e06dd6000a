extension Router {
  /// Replaces this screen's whole stack with `routes`. Entries at the bottom whose routes are equal keep their screens.
  ///
  /// A flow goes on if one of `routes` is registered by the flow itself. In a split view, this sets the screen's column
  /// and empties those after it.
  public func replaceStack(with routes: [any Route], fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    guard !routes.isEmpty else {
      return Misuse.report("A stack cannot be empty.", remedy: "Give at least one route, or call `dismiss`.", at: site)
    }
    send(.replaceStack(routes, from: sourceEntry, animated: isAnimated), at: site)
  }

  /// Puts another screen or flow in this screen's place. The screens under and over it stay as they are.
  ///
  /// A flow that started with this screen goes on, and can still answer. A flow's router replaces its topmost screen.
  public func replace(with route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return }
    send(.replace(source, with: makeEntry(route)), at: CallSite(fileID, line))
  }

  /// Takes this screen out of its stack, and leaves the screens over it. With none over it, this closes it.
  ///
  ///     router.push(ProfileRoute())
  ///     router.removeFromStack()  // No way back
  ///
  /// A flow that started with this screen goes on, and can still answer. A flow's router removes its first screen.
  public func removeFromStack(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.remove(id), at: CallSite(fileID, line))
  }
}
