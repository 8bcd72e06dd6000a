/// A copy of any value as a tree of text. It is the same in every process, and retains nothing of the value.
///
/// A keyed snapshot has exactly one key for each child, and no key twice. Decoding checks that.
struct Snapshot: Sendable {
  enum Kind: Sendable {
    case leaf
    /// An array, or a set in the order of its elements' text.
    case list
    /// A struct, object, tuple, dictionary, or enum case with values.
    case keyed
  }

  let kind: Kind
  /// A leaf as Swift would write it. For a keyed value, its type or `.case`, or nothing for a tuple or dictionary.
  var text: String = ""
  /// The distinct names of a keyed value's children. Those of a dictionary are in brackets, and sorted.
  var keys: [String] = []
  /// The children, unless `rows` holds them.
  private var storedChildren: [Snapshot] = []
  /// The children of a list that was read through a `SnapshotCache`. In an array, to keep every other snapshot small.
  private var boxedRows: [RowSnapshots] = []
  /// A hash of a redacted value, or of a dictionary's redacted keys, so that a change to them is detected. It is never
  /// written or shown.
  var fingerprint: Int = 0

  var rows: RowSnapshots? { boxedRows.first }
  /// It takes linear time if there are `rows`.
  var children: [Snapshot] { rows.map { Array($0.all) } ?? storedChildren }
}

extension Snapshot {
  init(leaf text: String, fingerprint: Int = 0) { self.init(kind: .leaf, text: text, fingerprint: fingerprint) }

  init(list: [Snapshot]) { self.init(kind: .list, storedChildren: list) }

  /// Makes a list that equals, hashes and encodes as one made from an array does.
  init(rows: RowSnapshots) { self.init(kind: .list, boxedRows: [rows]) }

  init(_ name: String, keys: [String], values: [Snapshot]) {
    self.init(kind: .keyed, text: name, keys: keys, storedChildren: values)
  }
}

extension Snapshot: Hashable {
  static func == (left: Snapshot, right: Snapshot) -> Bool {
    guard left.kind == right.kind, left.fingerprint == right.fingerprint, left.text == right.text,
      left.keys == right.keys
    else { return false }
    if let leftRows = left.rows, let rightRows = right.rows { return leftRows.hasSameSnapshots(as: rightRows) }
    return left.children == right.children
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(text)
    hasher.combine(fingerprint)
    switch kind {
    case .leaf: break
    case .list: hasher.combine(rows?.digest ?? ListDigest(storedChildren.map(\.hashValue)))
    case .keyed:
      hasher.combine(keys)
      hasher.combine(storedChildren)
    }
  }
}

extension Snapshot {
  static let redactedText: String = "<redacted>"

  var isRedacted: Bool { text == Self.redactedText }
  var containsRedacted: Bool { isRedacted || children.contains(where: \.containsRedacted) }

  /// The text that stands for this value as a key in a dictionary's snapshot.
  var dictionaryKey: String { "[\(summary(limit: .max))]" }

  /// The value on one line, truncated after `limit` characters.
  func summary(limit: Int = 200) -> String {
    var line = ""
    write(to: &line, limit: limit)
    return line.count > limit ? line.prefix(limit) + "…" : line
  }

  private func write(to line: inout String, limit: Int) {
    line += text
    guard kind != .leaf else { return }
    let isDictionary = kind == .keyed && text.isEmpty && keys.first?.first ?? "[" == "["
    if isDictionary, keys.isEmpty {
      line += "[:]"
      return
    }
    line += kind == .list || isDictionary ? "[" : "("
    // Lazy, so that a long list is cut off without all its rows being copied.
    let shown = rows.map { AnySequence($0.all) } ?? AnySequence(storedChildren)
    for (index, child) in shown.enumerated() {
      // A character is seldom longer than four bytes, and `utf8.count` takes constant time.
      guard line.utf8.count / 4 <= limit else {
        line += "…"
        return
      }
      if index > 0 { line += ", " }
      if isDictionary {
        line += keys[index].dropFirst().dropLast() + ": "
      } else if kind == .keyed, Int(keys[index]) == nil {
        line += keys[index] + ": "
      }
      child.write(to: &line, limit: limit)
    }
    line += kind == .list || isDictionary ? "]" : ")"
  }
}

extension Snapshot: Codable {
  private enum CodingKeys: String, CodingKey {
    case type, keys, values
  }

  init(from decoder: any Decoder) throws {
    if let text = try? decoder.singleValueContainer().decode(String.self) {
      self.init(leaf: text)
    } else if let fields = try? decoder.container(keyedBy: CodingKeys.self) {
      try self.init(
        fields.decode(String.self, forKey: .type), keys: fields.decode([String].self, forKey: .keys),
        values: fields.decode([Snapshot].self, forKey: .values))
      guard keys.count == children.count, Set(keys).count == keys.count else {
        throw DecodingError.dataCorruptedError(forKey: .keys, in: fields, debugDescription: "Not one for each value.")
      }
    } else {
      try self.init(list: [Snapshot](from: decoder))
    }
  }

  func encode(to encoder: any Encoder) throws {
    switch kind {
    case .leaf:
      try text.encode(to: encoder)
    case .list:
      try children.encode(to: encoder)
    case .keyed:
      var fields = encoder.container(keyedBy: CodingKeys.self)
      try fields.encode(text, forKey: .type)
      try fields.encode(keys, forKey: .keys)
      try fields.encode(children, forKey: .values)
    }
  }
}
