/// Turns routes into JSON under the app's names for them, and back.
@MainActor struct RouteNames {
  /// The entries that were open at a clear.
  var leftOut: Set<NavigationID> = []

  private let types: [String: any (Route & Codable).Type]
  private let names: [ObjectIdentifier: String]

  /// A type with several names is read under all of them, and saved under the first in alphabetical order.
  init(_ types: [String: any (Route & Codable).Type]) {
    self.types = types
    names = Dictionary(types.map { (ObjectIdentifier($1), $0) }, uniquingKeysWith: min)
  }

  /// `nil` for an entry that cannot come back: its route or a flow's has no name, or is awaited and has not opted in.
  func save(_ entry: NavigationState.Entry) -> SavedScreen? {
    guard let name = names[ObjectIdentifier(type(of: entry.route))], !leftOut.contains(entry.id),
      !entry.isAwaited || entry.route is any RestorableRoute
    else { return nil }
    let flows = entry.flows.compactMap(save)
    guard flows.count == entry.flows.count else { return nil }
    return SavedScreen(
      route: name, value: .entry(entry.id, entry.route), column: entry.column.map { "\($0)" }, flows: flows)
  }

  func restore(_ screen: SavedScreen) throws -> NavigationState.Entry {
    var entry = NavigationState.Entry(try route(of: screen))
    entry.column = SplitColumn.allCases.first { "\($0)" == screen.column }
    entry.flows = try screen.flows.map { NavigationState.Entry(try route(of: $0)) }
    return entry
  }

  private func route(of screen: SavedScreen) throws -> any Route {
    guard let type = types[screen.route], case .saved(let decoder) = screen.value else {
      throw PersistenceFailure(.unknownRoute, "no route is named \"\(screen.route)\"")
    }
    do {
      return try decoder.singleValueContainer().decode(type)
    } catch {
      throw PersistenceFailure(.unknownRoute, "the route \"\(screen.route)\" does not fit \(type)", because: error)
    }
  }
}
