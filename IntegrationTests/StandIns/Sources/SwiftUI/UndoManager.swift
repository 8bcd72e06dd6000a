// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// Foundation's, which Linux lacks. What is registered in one event is undone together.
@MainActor open class UndoManager {
  private struct Action {
    let target: ObjectIdentifier
    let run: @MainActor () -> Void
  }

  open var groupsByEvent = true
  open private(set) var groupingLevel = 0
  open var canUndo: Bool { !undos.isEmpty || !group.isEmpty }
  open var canRedo: Bool { !redos.isEmpty }

  private var undos: [[Action]] = []
  private var redos: [[Action]] = []
  private var group: [Action] = []
  private var isReplaying = false

  public init() {}

  open func beginUndoGrouping() { groupingLevel += 1 }

  open func endUndoGrouping() {
    precondition(groupingLevel > 0, "No group has begun.")
    groupingLevel -= 1
    if groupingLevel == 0, !group.isEmpty { undos.append(exchange(&group, with: [])) }
  }

  public func registerUndo<TargetType: AnyObject>(
    withTarget target: TargetType, handler: @escaping @MainActor (TargetType) -> Void
  ) {
    if !isReplaying {
      precondition(groupsByEvent || groupingLevel > 0, "A group has to begin first.")
      if groupingLevel == 0 { beginUndoGrouping() }
      redos = []
    }
    group.append(Action(target: ObjectIdentifier(target)) { [unowned target] in handler(target) })
  }

  open func removeAllActions(withTarget target: Any) {
    func others(_ group: [Action]) -> [Action] { group.filter { $0.target != ObjectIdentifier(target as AnyObject) } }
    undos = undos.map(others).filter { !$0.isEmpty }
    redos = redos.map(others).filter { !$0.isEmpty }
    group = others(group)
  }

  open func undo() {
    if groupingLevel == 1 { endUndoGrouping() }
    if let inverse = replay(undos.popLast()) { redos.append(inverse) }
  }

  open func redo() {
    if let inverse = replay(redos.popLast()) { undos.append(inverse) }
  }

  private func replay(_ actions: [Action]?) -> [Action]? {
    isReplaying = true
    for action in actions?.reversed() ?? [] { action.run() }
    isReplaying = false
    return group.isEmpty ? nil : exchange(&group, with: [])
  }
}
