/// One action's visit to one middleware. No other code runs while a property is accessed.
@MainActor @usableFromInline final class MiddlewareInvocation {
  /// `nil` once the action has been passed on.
  @exclusivity(unchecked) private(set) var pending: PendingAction?
  @exclusivity(unchecked) private var actionType: Any.Type = Never.self
  /// Whether `onNext` has returned.
  @exclusivity(unchecked) var isLate = false

  func open(for pending: PendingAction) {
    self.pending = pending
    actionType = pending.actionType
  }

  func close() {
    pending = nil
  }

  func proceed(with replacement: any StoreAction, at site: CallSite) {
    pending?.replaceAction(with: replacement)
    proceed(at: site)
  }

  @usableFromInline func proceed(at site: CallSite) {
    guard let pending = pending.take() else { return reportSecondCall(at: site) }
    if isLate { pending.control.enqueue(pending, site) } else { pending.advance() }
  }

  private func reportSecondCall(at site: CallSite) {
    Misuse.report(
      "Middleware called `next` twice for \(actionType), so the second call did nothing.",
      remedy: "Call `next` once, and dispatch anything further.", at: site)
  }
}
