/// A list row as an app would have it, with a string on the heap that each copy must retain.
struct Row: Identifiable, Equatable, Codable {
  let id: Int
  var title = "A title too long to be stored inline \(opaque(0))"
  var isLiked = false

  static func list(_ count: Int) -> [Row] { (0..<count).map { Row(id: $0) } }

  static func byID(_ rows: [Row]) -> [Int: Row] { Dictionary(uniqueKeysWithValues: rows.lazy.map { ($0.id, $0) }) }
}
