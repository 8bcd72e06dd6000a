/// A slice that has been read and migrated, but not decoded.
struct LoadedSlice: Sendable {
  enum Origin {
    case storage
    case migration
    /// The storage that a database takes over.
    case inherited
    /// An inherited list, followed by the rows that the database has.
    case joined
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
      .damaged, "\"\(name)\" does not fit its type (\(remedy))", because: error, inside: ["slices", name])
  }
}
