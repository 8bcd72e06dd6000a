import ReMVVMSync

extension MailState {
  /// What the user sees is not saved, since it follows from the confirmed mailbox and the changes.
  @MainActor static var savedSlices: [String: SavedSlice<MailState>] {
    [
      "messages": .at(\.mailbox.confirmed.messages), "folders": .at(\.mailbox.confirmed.folders),
      "contacts": .at(\.mailbox.confirmed.contacts), "changes": .at(\.mailbox.log), "drafts": .at(\.drafts),
      "serverState": .at(\.serverState),
    ]
  }

  /// Version 1 kept edits and unsent mail in two slices.
  @MainActor static let migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [
    2: { values in
      let edits = try (values.value("edits", as: [Edit].self) ?? []).map { try PendingChange($0, as: "edit") }
      let drafts = try values.value("outbox", as: [Draft].self) ?? []
      try values.set("changes", to: edits + drafts.map { try PendingChange(SendMail(draft: $0), as: "send") })
      values.remove("edits")
      values.remove("outbox")
    }
  ]
}

enum LoadReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: SavedStateLoaded) {
    state.account = action.account.flatMap(Account.init)
  }
}
