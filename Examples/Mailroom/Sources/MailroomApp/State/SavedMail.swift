import ReMVVMSQLite

extension MailState {
  /// What the user sees is not saved, since it follows from the confirmed mailbox and the pending edits.
  @MainActor static var savedSlices: [String: SavedSlice<MailState>] {
    [
      "messages": .at(\.confirmed.messages), "folders": .at(\.confirmed.folders),
      "contacts": .at(\.confirmed.contacts), "edits": .at(\.pendingEdits), "outbox": .at(\.outbox),
      "drafts": .at(\.drafts),
    ]
  }
}

enum LoadReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: SavedStateLoaded) {
    state.account = action.account.flatMap(Account.init)
    state.replayPendingEdits()
  }
}
