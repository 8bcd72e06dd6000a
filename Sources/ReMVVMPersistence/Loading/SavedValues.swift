/// The slices of a file, as a migration sees them. It is valid only during that migration.
///
///     let migrations: [Int: @MainActor (inout SavedValues) throws -> Void] = [
///       2: { values in
///         guard let name = try values.value("name", as: String.self) else { return }
///         try values.set("user", to: User(name: name))
///         values.remove("name")
///       }
///     ]
///
/// Slices that a migration does not set or remove stay exactly as they were.
public struct SavedValues: ~Copyable {
  private(set) var slices: [String: LoadedSlice]
  /// Those of the registered slices.
  private let defaults: [String: Defaults]

  init(_ contents: Contents, defaults: [String: Defaults]) {
    self.defaults = defaults
    slices = [:]
    for (name, slice) in contents.slices { slices[name] = LoadedSlice(name: name, stored: slice, origin: .storage) }
  }

  /// Decodes the slice `name`, or returns `nil` if there is none. For one that may be `null`, ask for an optional type.
  public func value<Value: Decodable>(_ name: String, as type: Value.Type) throws -> Value? {
    guard let slice = slices[name] else { return nil }
    do {
      guard let defaults = defaults[name] else { return .some(try JSON.decode(type, from: slice.stored.json)) }
      return .some(try defaults.decode(type, from: slice.stored.json).value)
    } catch {
      throw slice.failure(error, type)
    }
  }

  /// Adds or replaces the slice `name`.
  public mutating func set(_ name: String, to value: some Encodable) throws {
    let json = try JSON.encodeOfAnyDepth(value)
    try JSON.readBack(JSON.Anything.self, from: json, subject: "\"\(name)\"")
    slices[name] = LoadedSlice(name: name, stored: StoredSlice(json: json), origin: .migration)
  }

  /// Removes the slice `name`, if there is one.
  public mutating func remove(_ name: String) {
    slices[name] = nil
  }
}
