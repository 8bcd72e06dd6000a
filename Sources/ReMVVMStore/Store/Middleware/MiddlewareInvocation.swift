/// One call of one middleware's `onNext`. It is what an `Interceptor` refers to.
@MainActor @usableFromInline final class MiddlewareInvocation {
  /// `nil` once the action has been passed on.
  private(set) var pending: PendingAction?
  private var actionType: Any.Type = Never.self
  /// Whether `onNext` has returned.
  var isLate = false

  func begin(for pending: PendingAction) {
    self.pending = pending
    actionType = pending.actionType
  }

  func reset() {
    pending = nil
  }

  func proceed(with replacement: any StoreAction, at site: CallSite) {
    if let pending { pending.replaceAction(with: replacement) }
    proceed(at: site)
  }

  @usableFromInline func proceed(at site: CallSite) {
    guard let pending = pending.take() else { return reportSecondCall(at: site) }
    guard !isLate else { return pending.store.resume(pending, site) }
    // Middleware may call `next` from a subscriber.
    if Graph.isDelivering { Graph.withOwnDeliveryQueue(pending.advance) } else { pending.advance() }
  }

  private func reportSecondCall(at site: CallSite) {
    Misuse.report(
      "Middleware called `next` twice for \(actionType), so the second call did nothing.",
      remedy: "Call `next` once, and dispatch anything further.", at: site)
  }
}
