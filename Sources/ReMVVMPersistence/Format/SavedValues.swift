import Foundation

/// The slices of a file, as a migration sees them. It is valid only during that migration.
///
///     migrations: [
///       2: { values in
///         guard let name = try values.value("name", as: String.self) else { return }
///         try values.set("user", to: User(name: name))
///         values.remove("name")
///       }
///     ]
///
/// Slices that a migration does not set or remove stay exactly as they were.
public struct SavedValues: ~Copyable {
  private enum Source {
    case file
    case migration(Data)
  }

  private let file: KeyedDecodingContainer<JSON.Key>
  private var sources: [String: Source]

  init(_ file: KeyedDecodingContainer<JSON.Key>) {
    self.file = file
    sources = Dictionary(file.allKeys.map { ($0.stringValue, .file) }) { first, _ in first }
  }

  /// Decodes the slice `name`, or returns `nil` if there is none. For one that may be `null`, ask for an optional type.
  public func value<Value: Decodable>(_ name: String, as type: Value.Type) throws -> Value? {
    switch sources[name] {
    case nil:
      return nil
    case .file:
      do {
        return .some(try file.decode(type, forKey: JSON.Key(stringValue: name)))
      } catch {
        throw PersistenceFailure(
          .damaged, "\"\(name)\" does not fit its type (a changed type needs a migration)", because: error)
      }
    case .migration(let data):
      do {
        return .some(try JSON.decoder.decode(type, from: data))
      } catch {
        throw PersistenceFailure(
          .migration, "a migration left \"\(name)\" as something other than \(type)", because: error)
      }
    }
  }

  /// Adds or replaces the slice `name`.
  public mutating func set(_ name: String, to value: some Encodable) throws {
    sources[name] = .migration(try JSON.encode(value))
  }

  /// Removes the slice `name`, if there is one.
  public mutating func remove(_ name: String) {
    sources[name] = nil
  }

  func encoded() throws -> [String: Data] {
    var slices: [String: Data] = [:]
    for name in sources.keys { slices[name] = try JSON.encode(value(name, as: JSONValue.self)) }
    return slices
  }
}
