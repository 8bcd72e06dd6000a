import MailroomApp
import SwiftUI

/// Offers the store's undo history to a window's undo manager: to the Edit menu, the keyboard and the shake.
struct SystemUndo: ViewModifier {
  let status: StatusModel
  @Environment(\.undoManager) private var manager
  @State private var actions = UndoActions()

  func body(content: Content) -> some View {
    content
      .onChange(of: [status.undoCount, status.redoCount]) { actions.update(manager, from: status) }
      .onChange(of: manager.map { ObjectIdentifier($0) }, initial: true) { actions.update(manager, from: status) }
  }
}

/// Each action undoes or redoes the latest edit, so only their number has to match the history.
@MainActor private final class UndoActions {
  private weak var manager: UndoManager?
  private var seen = (undo: 0, redo: 0)

  func update(_ new: UndoManager?, from status: StatusModel) {
    let before = seen
    let isSameManager = manager === new
    seen = (status.undoCount, status.redoCount)
    manager = new
    guard let manager, seen != before || !isSameManager else { return }
    // Anything but one new edit is a rollback, or comes from another window or the toast.
    let isNewEdit = isSameManager && seen == (before.undo + 1, 0)
    if !isNewEdit { manager.removeAllActions(withTarget: self) }

    // Otherwise all that is registered in one event would be undone together.
    let groupsByEvent = manager.groupsByEvent
    manager.groupsByEvent = false
    defer { manager.groupsByEvent = groupsByEvent }
    for _ in 0..<(isNewEdit ? 1 : seen.undo) {
      manager.beginUndoGrouping()
      register(isUndo: true, for: status)
      manager.endUndoGrouping()
    }
  }

  private func register(isUndo: Bool, for status: StatusModel) {
    // The manager does not retain its target, so the closure does.
    manager?.registerUndo(withTarget: self) { [self] _ in
      if isUndo { status.undo() } else { status.redo() }
      seen = (status.undoCount, status.redoCount)
      // What is registered during an undo becomes its redo.
      register(isUndo: !isUndo, for: status)
    }
  }
}
