import Foundation

/// Turns a slice's value into what a backend stores, and back. It is not isolated, so it can run off the main actor.
///
/// A coder remembers the form in which the storage has the slice. A new one stands for a storage that lacks it.
protocol SliceCoder<Value> {
  associatedtype Value

  /// Whether the slice must be written even if the app does not change it.
  var isOutdated: Bool { get }

  /// Returns what turns the stored `old` into `new`, or `nil` if they would be stored alike.
  mutating func encode(_ new: Value, replacing old: Value, in context: EncodingContext) throws -> SliceContent?

  /// - Parameter old: The value that was stored before, for the result to share storage with.
  mutating func decode(_ slice: LoadedSlice, replacing old: Value, with decoder: inout SliceDecoder) throws -> Value

  /// Combines two writers' changes to `base`, or returns `nil` if both have changed the same part.
  func merge(_ ours: Value, with theirs: Value, since base: Value) -> Value?
}

struct EncodingContext: Sendable {
  let name: String
  let keepsRows: Bool
  let isSendable: Bool
  let job: StorageJob
}

/// Keeps a slice as one JSON value.
struct ValueCoder<Value: Codable>: SliceCoder {
  private(set) var isOutdated: Bool = true
  /// The JSON that the value was decoded from, or was last written as.
  private(set) var stored: Data?
  private var mayHaveUnknownFields: Bool = false

  init() {}

  init(decodedFrom json: Data, isOutdated: Bool) {
    self.isOutdated = isOutdated
    stored = json
    mayHaveUnknownFields = true
  }

  mutating func encode(_ new: Value, replacing old: Value, in context: EncodingContext) throws -> SliceContent? {
    try json(of: new, replacing: old, as: context.name, origins: nil).map(SliceContent.value)
  }

  mutating func json(of new: Value, replacing old: Value, as name: String, origins: @autoclosure () -> [Int?]?) throws
    -> Data?
  {
    let plain = try JSON.encodeOfAnyDepth(new)
    if plain == stored, !isOutdated { return nil }
    try JSON.readBack(Value.self, from: plain, subject: "\"\(name)\"")
    var json = plain
    if let stored, mayHaveUnknownFields, case let known = try JSON.encode(old), known != stored {
      if known == plain, !isOutdated { return nil }
      json = try UnknownFields(isStoredComplete: !isOutdated, origins: origins())
        .carry(from: stored, known: known, to: plain, of: Value.self)
    }
    isOutdated = false
    stored = json
    mayHaveUnknownFields = json != plain
    return json
  }

  mutating func decode(_ slice: LoadedSlice, replacing old: Value, with decoder: inout SliceDecoder) throws -> Value {
    let (value, json) = try decoder.decode(Value.self, from: slice.read())
    let isAsStored = slice.origin == .storage && slice.rows == nil && !decoder.hasRepaired
    self = ValueCoder(decodedFrom: json, isOutdated: !isAsStored)
    return value
  }

  func merge(_ ours: Value, with theirs: Value, since base: Value) -> Value? {
    if JSON.areSavedAlike(base, ours) { return theirs }
    return JSON.areSavedAlike(base, theirs) ? ours : nil
  }
}
