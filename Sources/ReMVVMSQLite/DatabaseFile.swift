import Foundation
import ReMVVMSupport

/// Creates, opens and moves a database's files.
///
/// Only SQLite may open a file that is in use: closing any descriptor of it would drop the whole process's locks.
struct DatabaseFile {
  let file: SavedFile
  let isInterrupted: Locked<Bool>

  /// Returns `nil` if there is no database.
  ///
  /// - Parameter alone: Whether to keep every other connection out until this one closes.
  func open(alone: Bool) throws -> Connection? {
    guard let size = try file.size else { return nil }
    guard size > 0 else { throw PersistenceFailure(.empty, "it is empty") }
    try file.options.apply(to: file.path)
    let database = try Connection(file.path, isInterrupted: isInterrupted)
    if alone { try database.run("PRAGMA locking_mode = EXCLUSIVE") }
    try DatabaseSchema.prepare(database)
    if FileManager.default.fileExists(atPath: file.path + "-wal") { try file.options.apply(to: file.path + "-wal") }
    return database
  }

  /// The database is made under another name and then renamed, so it is never seen half made. SQLite gives the journal
  /// the database's permissions.
  func create() throws {
    try file.createFolder()
    try file.lockingFolder {
      guard try !file.exists else { return }
      let temporary = file.temporaryPath(ending: "creating")
      // A journal that was left by a deleted database would be applied to the new one.
      for path in [temporary, file.path] { try removeFiles(of: path) }
      do {
        try file.create(temporary)
        try DatabaseSchema.create(in: Connection(temporary, isInterrupted: isInterrupted))
        try OpenFile(temporary, flags: O_RDONLY).synchronise()
        try posix { rename(temporary, file.path) }
      } catch {
        try? removeFiles(of: temporary)
        throw error
      }
      try file.synchroniseFolder()
    }
  }

  /// Renames the database and its journal, and returns the new path, or `nil` if there is no database.
  func setAside() throws -> String? {
    guard try file.size != nil else { return nil }
    return try file.lockingFolder {
      let backup = file.freeBackupPath
      // The database goes first. Without its journal it could pass for a good one, with older data.
      for ending in ["", "-wal"] where FileManager.default.fileExists(atPath: file.path + ending) {
        try posix { rename(file.path + ending, backup + ending) }
      }
      try removeFiles(of: file.path)
      try file.synchroniseFolder()
      return backup
    }
  }

  func remove() throws {
    guard try file.size != nil else { return }
    try file.lockingFolder {
      try removeFiles(of: file.path)
      try file.synchroniseFolder()
    }
  }

  /// Writes a copy to where `setAside` would move the database, and returns that path.
  func backUp(_ database: Connection) throws -> String {
    let backup = file.freeBackupPath
    try file.create(backup)
    try removingFile(at: backup) {
      try database.run("VACUUM INTO ?", backup)
      try OpenFile(backup, flags: O_RDONLY).synchronise()
    }
    try file.synchroniseFolder()
    return backup
  }

  private func removeFiles(of path: String) throws {
    for ending in ["", "-wal", "-shm", "-journal"] { try removeFile(at: path + ending) }
  }
}
