import ReMVVM

enum RefreshAction: StoreAction {
  case start
  case fetched(Mailbox)
  case failed
}

enum RefreshReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: RefreshAction) {
    switch action {
    case .start:
      state.confirmedDuringRefresh = []

    case .fetched(let fresh):
      state.confirmed.replaceAll(with: fresh)
      // A slow list may be older than an edit whose reply overtook it.
      state.confirmed.apply(state.confirmedDuringRefresh ?? [])
      state.confirmedDuringRefresh = nil
      state.replayPendingEdits()

    case .failed:
      state.confirmedDuringRefresh = nil
      state.showToast("Could not check for mail.")
    }
  }
}
