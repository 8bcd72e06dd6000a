import Foundation

/// Turns a slice's value into what a backend stores, and back. It is not isolated, so it can run off the main actor.
protocol SliceCoder<Value> {
  associatedtype Value

  /// Whether it writes only the difference from the stored value, which must then be in the storage first.
  var isIncremental: Bool { get }

  func encode(_ value: Value, replacing stored: Value?, as name: String) throws -> SliceContent

  /// - Parameter stored: The value that was read before, if any, for the result to share storage with.
  func decode(_ slice: StoredSlice, defaults: Defaults, replacing stored: Value?) throws -> (Value, needsRewrite: Bool)

  /// Combines the app's unsaved changes to `stored` with what another process has made of it.
  func merge(_ changed: Value, with theirs: Value, since stored: Value?) -> Value
}

/// Unless a coder says otherwise, it writes the whole value, and of two writers the later wins.
extension SliceCoder {
  var isIncremental: Bool { false }

  func merge(_ changed: Value, with theirs: Value, since stored: Value?) -> Value { changed }
}

/// A slice that has been decoded, and waits for the others to be.
struct DecodedSlice {
  /// `nil` if it is unreadable, and gets its initial value.
  let value: Any?
  /// Whether the storage holds it in another form than the coder would write.
  let needsRewrite: Bool
}

/// Keeps a slice as one JSON value.
struct ValueCoder<Value: Codable>: SliceCoder {
  func encode(_ value: Value, replacing stored: Value?, as name: String) throws -> SliceContent {
    let json = try JSON.encode(value)
    try JSON.readBack(Value.self, from: json, subject: "\"\(name)\"")
    return .value(json)
  }

  func decode(_ slice: StoredSlice, defaults: Defaults, replacing stored: Value?) throws -> (Value, needsRewrite: Bool)
  {
    try defaults.decode(Value.self, from: slice.json) as (Value, Bool)
  }
}

/// For a slice whose type is not known: navigation, or one that the app does not register. `nil` is no slice.
struct RawCoder: SliceCoder {
  func encode(_ json: Data?, replacing stored: Data??, as name: String) -> SliceContent {
    json.map(SliceContent.value) ?? .absent
  }

  func decode(_ slice: StoredSlice, defaults: Defaults, replacing stored: Data??) -> (Data?, needsRewrite: Bool) {
    (slice.json, false)
  }
}
