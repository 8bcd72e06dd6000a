/// One difference between two snapshots: a replacement, or an insertion or removal if it has only one side.
struct Change: Codable, Sendable {
  /// Selects one child of a snapshot.
  enum PathComponent: Hashable, Sendable {
    case key(String)
    /// A position in the list after all earlier changes have been applied.
    case index(Int)
  }

  let path: [PathComponent]
  let old: Snapshot?
  let new: Snapshot?

  /// The path as Swift would write it, such as `shelves["new"].books[2]`.
  var pathText: String { Self.pathText(of: path) }

  static func pathText(of path: [PathComponent]) -> String {
    var text = ""
    for component in path {
      switch component {
      case .key(let key): text += text.isEmpty || key.hasPrefix("[") ? key : ".\(key)"
      case .index(let index): text += "[\(index)]"
      }
    }
    return text.isEmpty ? "state" : text
  }
}

extension Change.PathComponent: Codable {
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
