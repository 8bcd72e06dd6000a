import ReMVVM

// Only the first entry of a queue is sent, which keeps the order.
extension MailState {
  fileprivate var nextEdit: Edit? { connection.isUsable ? pendingEdits.first : nil }
  fileprivate var nextDraft: Draft? { connection.isUsable ? outbox.first : nil }
}

// The queues follow the state rather than actions, so the same code serves a new entry, a reconnection and a launch.
// An entry's id is the key of its work, so it is never in flight twice.
extension Store<MailState> {
  func sendPendingEdits(with session: Session) {
    select(\.nextEdit).subscribe(in: lifetime) { [dispatcher, account = select(\.account)] edit in
      guard let edit, let account = account.value else { return }
      dispatcher.run(key: edit.id, policy: .first) {
        EditAction.accepted(edit, giving: try await session.apply(edit, for: account))
      } catch: { error in
        guard case ServerError.refused(let reason) = error else { return ConnectionAction.requestFailed }
        return EditAction.refused(edit, reason: reason)
      }
    }
  }

  func sendOutbox(with session: Session) {
    select(\.nextDraft).subscribe(in: lifetime) { [dispatcher, account = select(\.account)] draft in
      guard let draft, let account = account.value else { return }
      dispatcher.run(key: draft.id, policy: .first) {
        DraftAction.sent(draft.id, as: try await session.send(draft, for: account))
      } catch: { error in
        guard case ServerError.refused(let reason) = error else { return ConnectionAction.requestFailed }
        return DraftAction.refused(draft.id, reason: reason)
      }
    }
  }
}
