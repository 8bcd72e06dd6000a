import Foundation

/// The storages that the app used before a database: one in another folder, and a JSON file.
///
/// Their slices are loaded with the database's own, and the first save writes them all. Only then are they removed.
struct Predecessors: Sendable {
  let databaseURL: URL?
  let file: FileStorage?
  let options: FileOptions

  var areGiven: Bool { databaseURL != nil || file != nil }

  var all: [any StateStorage] { ([database, file] as [(any StateStorage)?]).compactMap { $0 } }

  /// The one that is to be taken over, if any is still there.
  var first: (any StateStorage)? { all.first { FileManager.default.fileExists(atPath: $0.location) } }

  private var database: SQLiteStorage? { databaseURL.map { SQLiteStorage($0, options: options) } }

  func read() throws -> Contents? {
    let moved = try database.flatMap { old in try naming(old) { try old.backend.readEverything() } }
    if let moved, moved.revisions.hasAppSlices { return moved.contents }
    return try file.flatMap { file in try naming(file) { try file.read().map(StateFile.contents) } } ?? moved?.nonEmpty
  }

  func backUp() throws -> String? {
    [try database?.backend.backUp(), try file?.read().flatMap { try file?.writeBackup($0) }].listed
  }

  func remove() throws {
    // If both are there, only one has been read.
    if first is SQLiteStorage { _ = try file?.setAside() }
    try database?.backend.destroy()
    try file?.remove()
  }

  /// One that is there again after the takeover was written by an older version of the app, and cannot be merged.
  func setStrayAside() throws -> PersistenceFailure? {
    guard let stray = first else { return nil }
    var failure = PersistenceFailure(.migration, "an older version of the app has saved to it since it was taken over")
    failure.location = stray.location
    return failure.keptAt(try stray.setAside())
  }

  private func naming<Value>(_ storage: any StateStorage, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch {
      var failure = PersistenceFailure(error)
      failure.location = storage.location
      throw failure
    }
  }
}

extension StoredState {
  fileprivate var nonEmpty: Contents? { revisions.isEmpty ? nil : contents }
}

extension [String?] {
  /// The paths in words, or `nil` if there are none.
  var listed: String? { contains { $0 != nil } ? compactMap { $0 }.joined(separator: " and ") : nil }
}
