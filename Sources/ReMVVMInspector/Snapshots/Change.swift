/// One difference between two snapshots: a replacement, or an insertion or removal if it has only one side.
struct Change: Codable, Sendable {
  /// One step down a snapshot.
  enum Step: Sendable {
    case key(String)
    /// A position in the list as the earlier changes have left it.
    case index(Int)
  }

  let path: [Step]
  let old: Snapshot?
  let new: Snapshot?

  /// The path as Swift would write it, such as `shelves["new"].books[2]`.
  var place: String { Self.place(of: path) }

  static func place(of path: [Step]) -> String {
    var place = ""
    for step in path {
      switch step {
      case .key(let key): place += place.isEmpty || key.hasPrefix("[") ? key : ".\(key)"
      case .index(let index): place += "[\(index)]"
      }
    }
    return place.isEmpty ? "state" : place
  }
}

extension Change.Step: Codable {
  init(from decoder: any Decoder) throws {
    self = try (try? String(from: decoder)).map(Self.key) ?? .index(Int(from: decoder))
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .key(let key): try key.encode(to: encoder)
    case .index(let index): try index.encode(to: encoder)
    }
  }
}
