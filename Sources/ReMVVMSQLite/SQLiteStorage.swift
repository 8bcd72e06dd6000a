import Foundation

/// Storage in an SQLite database, for state of any size. Only its owner can read the files.
///
///     Persistence<AppState>(in: SQLiteStorage(url), slices: ["messages": .at(\.messages)]) { print($0) }
///
/// A slice that is `Entities` is kept as a record for each row, and a save writes only the rows that have changed, in
/// one transaction with the other slices. Several processes, such as an app and its extensions, can use one database.
/// Missing folders are created, and a symbolic link is followed.
public struct SQLiteStorage: StateStorage {
  let url: URL
  let replaced: FileStorage?
  let options: FileOptions

  /// Creates a storage for the database at `url`. Nothing is read or written yet.
  ///
  /// - Parameters:
  ///   - url: A file URL. SQLite keeps two more files beside it, whose names end in `-wal` and `-shm`.
  ///   - jsonFile: The URL of the `FileStorage` that the app used until now. Its slices are loaded with the database's
  ///     own, and it is removed once the database has them all. A kill at any moment loses nothing.
  ///   - options: The protection of the files, and whether they stay out of backups.
  public init(_ url: URL, replacing jsonFile: URL? = nil, options: FileOptions = FileOptions()) {
    self.url = url.absoluteURL
    self.options = options
    // The database must never be taken for the file to remove.
    let isSame = jsonFile?.resolvingSymlinksInPath().path == url.resolvingSymlinksInPath().path
    replaced = isSame ? nil : jsonFile.map { FileStorage($0, sizeLimit: .max, options: options) }
  }

  /// The database's path.
  public var location: String { url.path }

  /// Exports every slice in the format of a `FileStorage`, or returns `nil` if there are none.
  public func read() throws -> Data? {
    guard let stored = try backend.read(.everything) else { return nil }
    return try (stored.revisions.isEmpty ? stored.inherited : stored.contents).map(StateFile.data)
  }

  /// Replaces every slice with those of `data`, which is in the format of a `FileStorage`.
  public func write(_ data: Data) throws {
    try backend.replaceAll(with: StateFile.contents(of: data))
  }

  /// Removes every slice from the bytes on disk. The empty database stays, since other processes may have it open.
  public func remove() throws {
    try backend.removeAll()
  }

  /// Renames `NAME` to `NAME.unreadable-N`, with the lowest `N` that is free, and returns that path. The JSON file that
  /// it replaces, if that is still there, is set aside too.
  public func setAside() throws -> String? {
    try backend.setAside(onlyAtFault: false)
  }

  private var backend: SQLiteBackend { SQLiteBackend(self) }
}

extension SQLiteStorage: DatabaseStorage {
  package func makeBackend() -> any Backend { backend }
}
