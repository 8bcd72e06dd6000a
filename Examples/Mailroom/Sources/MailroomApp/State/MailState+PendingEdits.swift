import ReMVVM

// A refused edit is not rolled back by its inverse, which would also undo later edits to the same message.
// The mailbox is rebuilt instead, from what the server has confirmed and the edits that are still pending.
extension MailState {
  /// Shows an edit and queues it for the server. Returns it with its inverse.
  mutating func applyOptimistically(_ edit: Edit) -> Edit {
    var edit = edit
    edit.inverse = mailbox.apply(edit.changes)
    pendingEdits.upsert(edit)  // One that is already pending keeps its place.
    return edit
  }

  mutating func confirm(_ changes: [Change]) {
    confirmed.apply(changes)
    confirmedDuringRefresh?.append(contentsOf: changes)
  }

  /// Forgets a pending edit, with any undo and redo of it, since those have nothing left to reverse.
  mutating func discardEdit(id: Edit.ID) {
    var discarded = id
    for edit in pendingEdits where edit.id == id || edit.reversedID == discarded {
      discarded = edit.id
      pendingEdits.remove(id: edit.id)
      history.remove(id: edit.id)
    }
  }

  /// Rebuilds `mailbox`. Each edit may now replace a different value, so its inverse and its undo are updated too.
  mutating func replayPendingEdits() {
    mailbox = confirmed
    for var edit in pendingEdits {
      if let id = edit.reversedID, let original = pendingEdits[id: id] { edit.changes = original.inverse }
      let replayed = applyOptimistically(edit)
      history.update(replayed)
    }
  }
}
