/// Turns routes into JSON under the app's names for them, and back.
@MainActor struct RouteNames {
  private let types: [String: any (Route & Codable).Type]
  private let names: [ObjectIdentifier: String]

  /// A type with several names is read under all of them, and saved under the first in alphabetical order.
  init(_ types: [String: any (Route & Codable).Type]) {
    self.types = types
    names = Dictionary(types.map { (ObjectIdentifier($1), $0) }, uniquingKeysWith: min)
  }

  /// `nil` for a route that has no name.
  func save(_ route: any Route) -> SavedNavigation.Screen? {
    guard let name = names[ObjectIdentifier(type(of: route))], let route = route as? any Encodable else { return nil }
    return .init(route: name, value: route)
  }

  func restore(_ screen: SavedNavigation.Screen) throws -> any Route {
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
