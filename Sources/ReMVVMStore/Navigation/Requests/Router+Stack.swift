// These requests name the entries that stay, so each is made when its turn comes, from the state as it is then.
extension Router {
  private typealias Entry = NavigationState.Entry

  /// Replaces this screen's whole stack with `routes`. Entries at the bottom whose routes are equal keep their screens.
  ///
  /// A flow goes on if one of `routes` is registered by the flow itself. In a split view, this sets the screen's column
  /// and empties those after it.
  public func replaceStack(with routes: [any Route], fileID: StaticString = #fileID, line: UInt = #line) {
    let site = CallSite(fileID, line)
    guard !routes.isEmpty else {
      return Misuse.report("A stack cannot be empty.", remedy: "Give at least one route, or call `dismiss`.", at: site)
    }
    editStack(of: sourceEntry, at: site) { stack, index in
      let start = stack.firstIndex(inColumnOf: index)
      var new = routes.map { makeEntry($0, column: stack.entries[index].column) }
      let keptCount = zip(stack.entries[start...], new).prefix { $0.firstRoute.isEqual(to: $1.route) }.count
      var flows = stack.entries[(start + keptCount)...].flatMap(flowsStarting)
      for position in keptCount..<new.count {
        guard
          let last = flows.lastIndex(where: { navigator?.entries[$0.id]?.flowRegisters(new[position].route) == true })
        else { continue }
        new[position].flows = Array(flows[...last])
        flows.removeSubrange(...last)
      }
      return kept(stack.entries[..<start]) + new
    }
  }

  /// Puts another screen or flow in this screen's place. The screens under and over it stay as they are.
  ///
  /// A flow that started with this screen goes on, and can still answer. A flow's router replaces its topmost screen.
  public func replace(with route: any Route, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return }
    editStack(of: source, at: CallSite(fileID, line)) { stack, index in
      var entries = kept(stack.entries[...])
      entries[index] = makeEntry(route, column: entries[index].column)
      entries[index].flows = flowsStarting(at: stack.entries[index])
      return entries
    }
  }

  /// Takes this screen out of its stack, and leaves the screens over it. With none over it, this closes it.
  ///
  ///     router.push(ProfileRoute())
  ///     router.removeFromStack()  // No way back
  ///
  /// A flow that started with this screen goes on, and can still answer. A flow's router removes its first screen.
  public func removeFromStack(fileID: StaticString = #fileID, line: UInt = #line) {
    editStack(of: id, at: CallSite(fileID, line)) { stack, index in
      // A sidebar cannot be empty.
      guard index < stack.entries.count - 1, index > 0 || !stack.isTopOfColumn(0) else { return nil }
      var entries = kept(stack.entries[...])
      entries[index + 1].flows = flowsStarting(at: stack.entries[index]) + entries[index + 1].flows
      entries.remove(at: index)
      return entries
    }
  }

  /// - Parameter edit: Is given the stack and the index of `source`. It returns the new entries, or `nil` to close.
  private func editStack(
    of source: NavigationID, at site: CallSite, _ edit: @escaping @MainActor (NavigationState.Stack, Int) -> [Entry]?
  ) {
    guard !lifetime.isEnded else { return ignore(.replaceStack([], from: id), because: .ended, at: site) }
    navigator?.send(at: site) { state in
      guard let position = state.position(of: source), state[position].id == source else {
        return .replaceStack([], from: source)
      }
      return edit(state[stack: position.stack], position.entry).map { .replaceStack($0, from: source) }
        ?? .close(source)
    }
  }

  /// The flows that would end with `entry`, as entries for another to carry on.
  private func flowsStarting(at entry: Entry) -> [Entry] {
    kept((entry.flows + (navigator?.entries[entry.id]?.startsFlow == true ? [entry] : []))[...])
  }

  private func kept(_ entries: ArraySlice<Entry>) -> [Entry] {
    entries.map { entry in
      var entry = entry
      (entry.isKept, entry.flows) = (true, kept(entry.flows[...]))
      return entry
    }
  }
}
