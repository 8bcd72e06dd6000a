import Foundation
import ReMVVMSync

/// The edits that can be undone, and the undos that can be redone. The next of each is last.
struct History {
  struct Step: Identifiable {
    /// That of its edit.
    let id: Edit.ID
    /// What the edit replaces. That is known once it is sent, since an edit before it may yet be refused.
    var inverse: [Change]?
  }

  static let limit = 100

  var done = Entities<Step>()
  var undone = Entities<Step>()
}

enum HistoryAction: StoreAction {
  case willSend(Edit)
  /// The last step of one list has been reversed, and this step of the other reverses that.
  case reversed(isUndo: Bool, by: History.Step)
  case forget(Edit.ID)
}

enum HistoryReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: HistoryAction) {
    switch action {
    case .willSend(let edit):
      // At a later attempt the server's data may have the edit in it already.
      guard (state.history.done[id: edit.id] ?? state.history.undone[id: edit.id])?.inverse == nil else { return }
      let inverse = state.mailbox.confirmed.currentValues(for: edit.changes)
      state.history.done[id: edit.id]?.inverse = inverse
      state.history.undone[id: edit.id]?.inverse = inverse

    case .reversed(isUndo: true, let step):
      state.history.done.remove(at: state.history.done.count - 1)
      state.history.undone.append(step)
      state.toast = nil

    case .reversed(isUndo: false, let step):
      state.history.undone.remove(at: state.history.undone.count - 1)
      state.history.done.append(step)

    case .forget(let id):
      state.history.done.remove(id: id)
      state.history.undone.remove(id: id)
    }
  }
}

/// Records each edit that has a summary, and offers to undo it.
enum EditReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with edit: Edit) {
    guard let summary = edit.summary else { return }
    state.history.done.append(History.Step(id: edit.id))
    state.history.undone = Entities()
    if state.history.done.count > History.limit { state.history.done.remove(at: 0) }
    state.showToast(summary, offersUndo: true)
  }
}

extension Store<MailState> {
  /// Undoes or redoes. An edit that has not left the device is discarded, and any other is reversed by a new one.
  func reverseLastEdit(isUndo: Bool) {
    guard let step = (isUndo ? state.history.done : state.history.undone).last else { return }
    let change = state.mailbox.changes.last { ($0.mutation as? Edit)?.id == step.id }
    let changes = (change?.mutation as? Edit)?.changes ?? []
    if let change, change.isUnsent {
      dispatch(action: DiscardChange(change))
      return dispatch(action: HistoryAction.reversed(isUndo: isUndo, by: History.Step(id: UUID(), inverse: changes)))
    }
    let reversal = Edit(changes: step.inverse ?? state.mailbox.confirmed.currentValues(for: changes))
    dispatch(action: HistoryAction.reversed(isUndo: isUndo, by: History.Step(id: reversal.id)))
    dispatch(action: reversal)
  }
}
