import ReMVVMSync

typealias MailOutbox = Outbox<MailState, Mailbox>

extension MailOutbox {
  /// Says which request carries each change, and what the server's errors mean.
  static func mailroom(_ store: Store<MailState>, server: any MailServer) -> MailOutbox {
    let dispatcher = store.dispatcher
    let confirmed = store.select(\.mailbox.confirmed)
    // The outbox makes no request while nobody is signed in.
    let account = store.select(\.account).map { $0 ?? .personal }

    let outbox = Outbox(\.mailbox, in: store) { error in
      switch error as? ServerError {
      case .refused: .refusal
      case .busy(let wait): .retryAfter(wait)
      case .sessionExpired: .expiredToken { try await server.signIn(to: account.value) }
      case .unreachable, .needsAttention, nil: .temporary
      }
    } onRefusal: { change, error in
      if let mail = change.mutation as? SendMail {
        dispatcher.dispatch(action: DraftAction.refused(mail.draft, reason: "\(error)"))
      } else {
        if let edit = change.mutation as? Edit { dispatcher.dispatch(action: HistoryAction.forget(edit.id)) }
        dispatcher.dispatch(action: ToastAction.show("\(error)"))
      }
      dispatcher.dispatch(action: DiscardChange(change))
    }
    outbox.send(Edit.self, as: "edit") { edit, key in
      dispatcher.dispatch(action: HistoryAction.willSend(edit))
      return try await server.apply(edit.changes, key: key, in: account.value, known: confirmed.value)
    }
    outbox.send(AddFolder.self, as: "addFolder") {
      try await server.addFolder(named: $0.name, key: $1, in: account.value)
    }
    outbox.send(SendMail.self, as: "send") { try await server.send($0.draft, key: $1, from: account.value) }
    outbox.fetch { $0.replaceAll(with: try await server.fetch(account.value, known: $0)) }

    CurrentValue(observing: { outbox.error as? ServerError }).select(\.self).subscribe(in: store.lifetime) { error in
      if case .needsAttention(let reason) = error { dispatcher.dispatch(action: ToastAction.show(reason)) }
    }
    return outbox
  }

  /// Returns when the check is over, and says so if it has failed.
  func checkForMail(telling dispatcher: Dispatcher) async {
    do { try await refresh() } catch {
      guard !Task.isCancelled, error as? OutboxError != .noAnswer else { return }
      dispatcher.dispatch(action: ToastAction.show("Could not check for mail. \(error)"))
    }
  }
}
