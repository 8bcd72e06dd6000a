import Observation
import ReMVVMSync

/// The form for a message. Every edit is saved in the state, so a draft outlives its sheet.
@MainActor @Observable public final class ComposeModel {
  /// The fields, to bind controls to. Disable those while `isSending`.
  public var draft: Draft {
    didSet { store.dispatch(action: DraftAction.save(draft)) }
  }

  private var hasTriedToSend = false
  private let router: Router<ComposeRoute>
  private let store: Store<MailState>
  private let deliversMail: Bool

  init(router: Router<ComposeRoute>, store: Store<MailState>, deliversMail: Bool) {
    self.router = router
    self.store = store
    self.deliversMail = deliversMail
    let id = router.route.draftID
    draft = store.state.drafts[id: id] ?? store.state.outbox[id: id] ?? Draft(id: id)
    router.vetoDismissal(while: { self.hasSomethingToLose }, onAttempt: { proceed in self.askToDiscard { proceed() } })
    if isSending { followDelivery() }  // The app was relaunched meanwhile.
  }

  /// Whether the message is on its way to the server.
  public var isSending: Bool { store.select(\.outbox).select(id: draft.id).value != nil }
  /// Why the server would not send the message, until it is next edited.
  public var serverError: String? { store.select(\.drafts).select(id: draft.id).value?.refusal }

  /// What to show under a field. Nothing is shown until the user has tried to send.
  public func error(for field: Draft.Field) -> String? { hasTriedToSend ? draft.problems[field] : nil }

  /// Sends the message if it is valid. The sheet closes once the server has it, or cannot be reached.
  public func send() {
    hasTriedToSend = true
    guard draft.problems.isEmpty, !isSending, !router.lifetime.isEnded else { return }
    store.dispatch(action: SendMail(draft: draft))
    followDelivery()
  }

  /// Closes the sheet, after asking what to do with the draft.
  public func cancel() { router.askToClose() }

  private var hasSomethingToLose: Bool { !draft.isBlank && !isSending }

  private func followDelivery() {
    let attempt = router.lifetime.child()
    let device = store.lifetime.clock.device
    store.signal.select { [id = draft.id] in $0.delivery(of: id, isOnline: device.isOnline) }
      .subscribe(in: attempt) { [router, deliversMail] delivery in
        switch delivery {
        case .underWay: break
        case .refused: attempt.end()
        case .stuck: router.finish(with: .queued)
        case .done: router.finish(with: deliversMail ? .sent : .savedOnServer)
        }
      }
  }

  private func askToDiscard(then close: @escaping @MainActor () -> Void) {
    router.lifetime.run { [self] in
      let discard = AlertButton("Discard", role: .destructive)
      let keep = AlertButton("Keep Draft")
      let choice = await router.alert("Discard?", buttons: [discard, keep, .cancel])
      if choice == discard { store.dispatch(action: DraftAction.discard(draft.id)) }
      if choice == discard || choice == keep { close() }
    }
  }
}

/// How far a draft has got since it was put in the outbox.
private enum Delivery {
  case underWay, stuck, refused, done
}

extension MailState {
  fileprivate func delivery(of id: Draft.ID, isOnline: Bool) -> Delivery {
    if drafts.contains(id: id) { return .refused }
    guard outbox.contains(id: id) else { return .done }
    return isOnline && !mailbox.changes.contains { $0.status == .failed } ? .underWay : .stuck
  }
}
