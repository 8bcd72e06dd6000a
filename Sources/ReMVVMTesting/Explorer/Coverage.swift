/// What an exploration has reached so far.
@MainActor final class Coverage {
  struct Arrow: Hashable {
    let from: String
    let label: String
    let to: String
  }

  private(set) var stepCount: Int = 0
  /// How often each route has been shown, with a zero for one that is only registered.
  private(set) var routes: [String: Int] = [:]
  /// How often each of the app's moves has been made, with a zero for one that has only been offered.
  private(set) var moves: [String: Int] = [:]
  private(set) var arrows: Set<Arrow> = []
  /// The routes that were visible, and for whose view model no moves are declared.
  var routesWithoutMoves: Set<String> = []
  /// Whether the app has called `simulateRequest`.
  var simulatesRequests: Bool = false
  var simulatesServer: Bool = false
  /// Whether an account has been seen to have the text that marks its data.
  var hasSeenAccountText: Bool = false

  private var families: [String: Int] = [:]
  /// The route that each family last opened.
  private var destinations: [String: String] = [:]
  private var mostVisits: Int = 1

  func noteRegistered(_ route: String) { routes[route, default: 0] += 0 }

  func noteOffered(_ move: String) { moves[move, default: 0] += 0 }

  func noteTaken(_ choice: Choice) {
    stepCount += 1
    families[choice.family, default: 0] += 1
    if choice.kind == .screenMove || choice.kind == .appMove { moves[choice.family, default: 0] += 1 }
  }

  func noteShown(_ route: String, by family: String?, from origin: Choice.Origin?) {
    routes[route, default: 0] += 1
    mostVisits = max(mostVisits, routes[route, default: 0])
    guard let origin else { return }
    arrows.insert(Arrow(from: origin.screen, label: origin.label, to: route))
    if let family { destinations[family] = route }
  }

  /// At least 1. It is high for a family that has hardly been tried, or that leads to a screen which is seldom seen.
  func novelty(of family: String) -> Double {
    let visits = destinations[family].flatMap { routes[$0] } ?? mostVisits
    return (1 + 10 / Double(1 + families[family, default: 0]))
      * min((Double(mostVisits) / Double(visits)).squareRoot(), 3)
  }
}
