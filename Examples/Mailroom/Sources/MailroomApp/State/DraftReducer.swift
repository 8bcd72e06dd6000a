import ReMVVM

enum DraftAction: StoreAction {
  case save(Draft)
  case discard(Draft.ID)
  case refused(Draft, reason: String)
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

    case .refused(var draft, let reason):
      draft.refusal = reason
      state.drafts.upsert(draft)
      state.showToast("A message was not sent. It is in your drafts.")
    }
  }
}

enum SendReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with mail: SendMail) {
    state.drafts.remove(id: mail.draft.id)
  }
}
