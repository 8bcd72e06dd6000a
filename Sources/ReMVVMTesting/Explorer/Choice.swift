/// Something that can happen next, with any of its inputs.
@MainActor struct Choice {
  enum Kind {
    case screenMove, doubleTap, appMove, answer, close, swipe, tab, time, width, animation, animationEnd, request
    case network, window, account, relaunch
  }

  /// Where it is on the diagram of screens: the route that it starts from, and the words on its arrow.
  typealias Origin = (screen: String, label: String)

  let kind: Kind
  /// Its name without an input. Coverage is counted by this.
  let family: String
  var origin: Origin?
  var inputCount: Int = 1
  /// Its name in a list of steps, by which a replay finds it again.
  let name: @MainActor (_ input: Int) -> String
  let perform: @MainActor (_ input: Int) async -> Void
}

extension Choice {
  init(_ kind: Kind, _ name: String, origin: Origin? = nil, perform: @escaping @MainActor () async -> Void) {
    self.init(kind: kind, family: name, origin: origin, name: { _ in name }, perform: { _ in await perform() })
  }
}

/// A choice with its input. It may retain a view model, so it is released before the check for leaks.
@MainActor final class Step {
  var choice: Choice?
  let input: Int

  init(_ choice: Choice, input: Int) {
    self.choice = choice
    self.input = input
  }
}

/// Something that has gone wrong.
struct Finding {
  /// The same for the same problem in another run, whatever its details.
  let kind: String
  let message: String
  /// Whether it shows only in the checks at the end of a run.
  var needsEnding: Bool = false
  /// Whether it shows only as a timeout.
  var isHang: Bool = false
}

extension String {
  /// The text as Swift source, which has no control characters.
  var asLiteral: String { debugDescription.replacing("\\'", with: "'") }
}
