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

extension Route {
  package func isEqual(to other: any Route) -> Bool {
    self == other as? Self
  }
}
