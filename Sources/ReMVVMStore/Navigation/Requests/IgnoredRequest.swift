/// A request that changed nothing because of when it was made. That is harmless in an app, and often a mistake in a test.
package struct IgnoredRequest: CustomStringConvertible {
  package enum Reason: String {
    case ended = "its screen had closed"
    case covered = "something was open over its screen"
    case duplicate = "the same question was queued already"
    case root = "the first screen of a tab or the root cannot close"
  }

  package let action: NavigationAction
  package let reason: Reason
  package let site: CallSite

  package var description: String { "The request at \(site) to \(what) was ignored: \(reason.rawValue)." }

  private var what: String {
    switch action {
    case .push(let entry, _): "push \(entry.route)"
    case .present(let modal, _): "present \(modal.stack.top.route)"
    case .alert(let alert): "ask \(alert.title.debugDescription)"
    case .replaceStack: "change its stack"
    case .finish: "finish with an answer"
    default: "close"
    }
  }
}

extension IgnoredRequest {
  /// `nil` unless the reducer ignores `action` in `state`. Closing what has closed already does what was wanted.
  package init?(_ action: NavigationAction, in state: NavigationState, at site: CallSite) {
    switch action {
    case .replaceStack(let entries, let source) where entries.last?.isKept == true && state.contains(source):
      return nil
    case .push(_, let source), .present(_, let source), .replaceStack(_, let source):
      guard state.position(ofUncovered: source) == nil else { return nil }
      reason = state.contains(source) ? .covered : .ended
    case .alert(let alert) where state.alerts.contains(where: alert.isDuplicate(of:)):
      reason = .duplicate
    case .alert(let alert) where !state.contains(alert.owner):
      reason = .ended
    case .finish(let id, _) where !state.contains(id):
      reason = .ended
    case .close(let id) where !state.isForOneRoute && state.roots.contains { $0.entries[0].isOrCarries(id) }:
      reason = .root
    default:
      return nil
    }
    (self.action, self.site) = (action, site)
  }
}

extension Router {
  /// Notifies a test of a request that does not reach the navigator.
  func ignore(_ action: NavigationAction, because reason: IgnoredRequest.Reason, at site: CallSite) {
    navigator?.ignoredRequests.send((id, IgnoredRequest(action: action, reason: reason, site: site)))
  }
}
