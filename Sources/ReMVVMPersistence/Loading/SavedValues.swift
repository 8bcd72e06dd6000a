import Foundation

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
/// Slices that a migration does not set or remove stay exactly as they were, and a database reads only those that it uses.
public struct SavedValues: ~Copyable {
  private(set) var slices: [String: LoadedSlice]
  /// Those of the registered slices.
  private let defaults: [String: Defaults]

  /// That of the migration which is running.
  var version: Int = 1

  init(_ sources: [String: LoadedSlice.Source], defaults: [String: Defaults]) {
    self.defaults = defaults
    slices = Dictionary(uniqueKeysWithValues: sources.map { ($0, LoadedSlice(name: $0, source: $1, origin: .storage)) })
  }

  /// Decodes the slice `name`, or returns `nil` if there is none. For one that may be `null`, ask for an optional type.
  public func value<Value: Decodable>(_ name: String, as type: Value.Type) throws -> Value? {
    guard let slice = slices[name] else { return nil }
    return .some(try Self.decode(type, from: slice.read().json, of: slice, defaults: defaults[name]))
  }

  /// Adds or replaces the slice `name`.
  public mutating func set(_ name: String, to value: some Encodable) throws {
    let json = try JSON.encodeOfAnyDepth(value)
    try JSON.readBack(JSON.Anything.self, from: json, subject: "\"\(name)\"")
    slices[name] = LoadedSlice(name: name, source: .read(StoredSlice(json: json)), origin: .migration)
  }

  /// Replaces each row of the list `name`, if there is one, or with `nil` removes it.
  ///
  ///     values.mapRows("notes") { (old: Note) in Note(id: -old.id) }
  ///
  /// The rows are read and transformed later, in batches and off the main actor. `transform` may see a row twice.
  public mutating func mapRows<Old: Decodable & SendableMetatype, New: Encodable & SendableMetatype>(
    _ name: String, _ transform: @escaping @Sendable (Old) throws -> New?
  ) {
    guard let slice = slices[name] else { return }
    // Safe: of the app's values, it looks only into examples of the types in `Old`, which it has made for itself.
    nonisolated(unsafe) let defaults = defaults[name]?.withoutInitial
    slices[name]?.origin = .migration
    slices[name]?.rowSteps.append { [version] json in
      do {
        return try JSON.encodeOfAnyDepth(
          Self.decode([Old].self, from: json, of: slice, defaults: defaults).compactMap(transform))
      } catch {
        throw PersistenceFailure.migration(to: version, failedWith: error)
      }
    }
  }

  /// Removes the slice `name`, if there is one.
  public mutating func remove(_ name: String) {
    slices[name] = nil
  }

  private static func decode<Value: Decodable>(
    _ type: Value.Type, from json: Data, of slice: LoadedSlice, defaults: Defaults?
  ) throws -> Value {
    do {
      guard let defaults else { return try JSON.decode(type, from: json) }
      return try defaults.decode(type, from: json).value
    } catch {
      throw slice.failure(error, type)
    }
  }
}
