import Foundation

/// A slice that has been read and migrated, but not decoded.
struct LoadedSlice {
  enum Origin {
    case storage
    case migration
    /// The JSON file that a database takes over.
    case inherited
  }

  let name: String
  var stored: StoredSlice
  var origin: Origin

  /// Explains an error from decoding it as `type`.
  func failure(_ error: any Error, _ type: Any.Type) -> PersistenceFailure {
    guard origin != .migration else {
      return PersistenceFailure(
        .migration, "a migration left \"\(name)\" as something other than \(type)", because: error)
    }
    var remedy = "a changed type needs a migration"
    if case DecodingError.keyNotFound = error { remedy += ", and a new field in a list `withDefaults(from:)`" }
    return PersistenceFailure(
      .damaged, "\"\(name)\" does not fit its type (\(remedy))",
      because: (error as? DecodingError)?.inside(["slices", JSON.Key(stringValue: name)]) ?? error)
  }
}

extension DecodingError {
  /// The same error, for a value that was decoded by itself but lies at `path`.
  fileprivate func inside(_ path: [JSON.Key]) -> DecodingError {
    func moved(_ context: Context) -> Context {
      Context(
        codingPath: path + context.codingPath, debugDescription: context.debugDescription,
        underlyingError: context.underlyingError)
    }
    switch self {
    case .keyNotFound(let key, let context): return .keyNotFound(key, moved(context))
    case .typeMismatch(let type, let context): return .typeMismatch(type, moved(context))
    case .valueNotFound(let type, let context): return .valueNotFound(type, moved(context))
    case .dataCorrupted(let context): return .dataCorrupted(moved(context))
    @unknown default: return self
    }
  }
}
