/// The saved form of an entry. A route is decoded only once its name has given its type, and so only while its decoder
/// is valid. It is encoded only when it is written.
struct SavedScreen: Equatable {
  enum Value {
    case entry(NavigationID, any Route)
    case saved(any Decoder)
  }

  let route: String
  let value: Value
  let column: String?
  /// The flows that it carries on.
  let flows: [SavedScreen]

  var id: NavigationID? { if case .entry(let id, _) = value { id } else { nil } }

  /// An entry's route never changes, so this need not encode it.
  static func == (left: SavedScreen, right: SavedScreen) -> Bool { left.id == right.id && left.flows == right.flows }
}

extension SavedScreen: Codable {
  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: JSON.Key.self)
    route = try fields.decode(String.self, forKey: "route")
    _ = try fields.decodeNil(forKey: "value")  // Throws if it is missing.
    value = .saved(try fields.superDecoder(forKey: "value"))
    column = try fields.decodeIfPresent(String.self, forKey: "column")
    flows = try fields.decodeIfPresent([SavedScreen].self, forKey: "flows") ?? []
  }

  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: JSON.Key.self)
    try fields.encode(route, forKey: "route")
    if case .entry(_, let value as any Encodable) = value { try fields.encode(value, forKey: "value") }
    try fields.encodeIfPresent(column, forKey: "column")
    if !flows.isEmpty { try fields.encode(flows, forKey: "flows") }
  }
}
