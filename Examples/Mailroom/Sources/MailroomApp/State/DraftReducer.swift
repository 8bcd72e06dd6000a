import ReMVVM

enum DraftAction: StoreAction {
  case save(Draft)
  case discard(Draft.ID)
  case send(Draft)
  case sent(Draft.ID, as: Message)
  case refused(Draft.ID, reason: String)
}

enum DraftReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: DraftAction) {
    switch action {
    case .save(let draft) where draft.isBlank:
      state.drafts.remove(id: draft.id)

    case .save(var draft):
      guard !state.outbox.contains(id: draft.id) else { return }
      draft.refusal = nil
      state.drafts.upsert(draft)

    case .discard(let id):
      state.drafts.remove(id: id)

    case .send(let draft):
      state.drafts.remove(id: draft.id)
      state.outbox.upsert(draft)

    case .sent(let id, let message):
      state.outbox.remove(id: id)
      state.confirm([.add(message)])
      state.replayPendingEdits()

    case .refused(let id, let reason):
      guard var draft = state.outbox.remove(id: id) else { return }
      draft.refusal = reason
      state.drafts.upsert(draft)
      state.showToast("A message was not sent. It is in your drafts.")
    }
  }
}
