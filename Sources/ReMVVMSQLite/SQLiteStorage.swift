import Foundation

/// Storage in an SQLite database, for state of any size. Only its owner can read the files.
///
///     Persistence<AppState>(in: SQLiteStorage(url), slices: ["messages": .at(\.messages)]) { print($0) }
///
/// A slice that is `Entities` is kept as a record for each row, and a save writes only the rows that have changed, in
/// one transaction with the other slices. Missing folders are created, and a symbolic link is followed.
public struct SQLiteStorage: StateStorage {
  let url: URL
  let predecessors: Predecessors
  let options: FileOptions

  /// Creates a storage for the database at `url`. Nothing is read or written yet.
  ///
  /// What the app used until now is loaded with the database's own slices, and is removed once the database has them all.
  /// A kill at any moment loses nothing.
  ///
  /// - Parameters:
  ///   - url: A file URL. SQLite keeps two more files beside it, whose names end in `-wal` and `-shm`.
  ///   - jsonFile: The URL of the `FileStorage` that the app used until now.
  ///   - oldURL: Where the database was until now, as before a move to an app group.
  ///   - options: The protection of the files, and whether they stay out of backups. `.complete` becomes
  ///     `.completeUnlessOpen`, since closing a database that the device has locked away can crash.
  public init(
    _ url: URL, replacing jsonFile: URL? = nil, movingFrom oldURL: URL? = nil, options: FileOptions = FileOptions()
  ) {
    // The database must never be taken for what is to be removed.
    func other(_ old: URL?) -> URL? {
      old?.resolvingSymlinksInPath().path == url.resolvingSymlinksInPath().path ? nil : old
    }
    self.url = url.absoluteURL
    self.options = options.forDatabase
    predecessors = Predecessors(
      databaseURL: other(oldURL), file: other(jsonFile).map { FileStorage($0, sizeLimit: .max, options: options) },
      options: options)
  }

  /// The database's path.
  public var location: String { url.path }

  /// Exports every slice in the format of a `FileStorage`, or returns `nil` if there are none.
  public func read() throws -> Data? {
    guard var stored = try backend.readEverything() else { return nil }
    // They are about this database, and would be taken for a clear wherever they were imported.
    stored.contents.slices[ClearMarks.sliceName] = nil
    stored.contents.slices[FirstScreens.sliceName] = nil
    return try (stored.contents.slices.isEmpty ? stored.inherited : stored.contents).map(StateFile.data)
  }

  /// Replaces every slice with those of `data`, which is in the format of a `FileStorage`.
  public func write(_ data: Data) throws {
    try replaceAll(with: StateFile.contents(of: data))
  }

  /// Removes every slice from the bytes on disk. The empty database stays, since other processes may have it open.
  public func remove() throws {
    try replaceAll(with: nil)
  }

  /// Renames `NAME` to `NAME.unreadable-N`, with the lowest `N` that is free, and returns that path. What it has yet to
  /// take over is set aside too, or it would undo what is saved from now on.
  public func setAside() throws -> String? {
    try (predecessors.all.map { try $0.setAside() } + [backend.setDamageAside(keepingReadableSlices: false)]).listed
  }

  /// Removes every `NAME.unreadable-N`, and those of what it has taken over.
  public func removeBackups() throws {
    try SavedFile(url, options: options).removeBackups()
    for old in predecessors.all { try old.removeBackups() }
  }

  var backend: SQLiteBackend { SQLiteBackend(self) }

  private func replaceAll(with contents: Contents?) throws {
    let backend = backend
    try backend.replace(Erasure(), with: contents)
    try backend.scrub()
  }
}

extension SQLiteStorage: DatabaseStorage {
  package func makeBackend(isInterrupted: Locked<Bool>) -> any Backend {
    SQLiteBackend(self, isInterrupted: isInterrupted)
  }
}
