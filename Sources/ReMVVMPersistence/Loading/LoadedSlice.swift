import Foundation

/// A slice that has been found and migrated, but not decoded. Its rows may be yet to read.
struct LoadedSlice: Sendable {
  enum Origin {
    case storage
    case migration
    /// The storage that a database takes over.
    case inherited
    /// An inherited list, followed by the rows that the database has.
    case joined
  }

  enum Source {
    case read(StoredSlice)
    case rows(any StoredRows)
  }

  let name: String
  let source: Source
  var origin: Origin
  /// What the migrations do to its rows. Each takes and gives an array.
  var rowSteps: [@Sendable (Data) throws -> Data] = []

  var rows: (any StoredRows)? { if case .rows(let rows) = source { rows } else { nil } }

  /// All of it at once.
  func read() throws -> StoredSlice {
    switch source {
    case .read(let slice): try migrated(slice)
    case .rows(let rows): try migrated(rows.readAll())
    }
  }

  func migrated(_ rows: StoredSlice) throws -> StoredSlice {
    rowSteps.isEmpty ? rows : StoredSlice(json: try rowSteps.reduce(rows.json) { try $1($0) })
  }

  /// Explains an error from decoding it as `type`.
  func failure(_ error: any Error, _ type: Any.Type) -> PersistenceFailure {
    if let failure = error as? PersistenceFailure, failure.cause == .migration { return failure }
    guard origin != .migration else {
      return PersistenceFailure(
        .migration, "a migration left \"\(name)\" as something other than \(type)", because: error)
    }
    var remedy = "a changed type needs a migration"
    if case DecodingError.keyNotFound = error {
      remedy += ", and a new field in a list `withDefaults(from:)` with one row"
    }
    return PersistenceFailure(
      .damaged, "\"\(name)\" does not fit its type (\(remedy))", because: error, inside: ["slices", name])
  }
}
