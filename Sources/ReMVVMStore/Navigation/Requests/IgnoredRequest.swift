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
  /// The entry whose router dropped it, or `nil` if it reached the reducer.
  package var router: NavigationID?

  package var description: String { "The request at \(site) to \(what) was ignored: \(reason.rawValue)." }

  private var what: String { Self.describe(action) }

  private static func describe(_ action: NavigationAction) -> String {
    switch action {
    case .unlessVetoed(let action, _): describe(action)
    case .push(let entry, _), .show(let entry, _, _): "push \(entry.route)"
    case .present(let entry, _, _), .openWindow(let entry, _): "present \(entry.route)"
    case .alert(let alert): "ask \(alert.title.debugDescription)"
    case .replaceStack, .replace, .remove: "change its stack"
    case .finish: "finish with an answer"
    default: "close"
    }
  }
}
