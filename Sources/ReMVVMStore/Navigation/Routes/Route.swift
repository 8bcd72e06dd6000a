/// A plain value that identifies a screen or a flow, and carries the data needed to build it.
///
///     struct DetailRoute: Route { let id: Int }
public protocol Route: Equatable {}

/// The route of a screen or a flow that can be awaited for an answer.
///
///     struct LanguagesRoute: AnsweringRoute { typealias Answer = Language }
public protocol AnsweringRoute<Answer>: Route {
  /// The type of the value passed to ``Router/finish(with:fileID:line:)``.
  associatedtype Answer
}

/// An awaited route whose screen comes back after a relaunch, as a half-written message should.
///
/// Its caller does not come back. So when the screen finishes and nobody awaits it, the answer goes to the app's store.
/// That is also the case if it was opened by a link, or without `await`.
public protocol RestorableRoute: AnsweringRoute {
  /// The action to dispatch for an answer that nobody awaits, or `nil` to drop it.
  func action(forUnclaimed answer: Answer) -> (any StoreAction)?
}

/// The route of a screen that locks the app, such as a passcode.
///
/// Whoever presents it, it covers every window until it closes or finishes itself. The user cannot dismiss it, and a new
/// root leaves it. What other screens open meanwhile goes under it, and alerts and links wait.
public protocol LockRoute: Route {}
