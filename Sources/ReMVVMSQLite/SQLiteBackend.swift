import Foundation

/// Reads and commits slices in a database that other processes may use too, and takes over a JSON file.
///
/// `@unchecked Sendable` is safe because a backend gets one call at a time.
final class SQLiteBackend: Backend, @unchecked Sendable {
  private let storage: SQLiteStorage
  private var connection: Connection?
  /// Whether the last read got as far as the JSON file, which makes that the first suspect if the load fails.
  private var hasReadReplacedFile: Bool = false
  private var hasWorkToFinish: Bool = false

  init(_ storage: SQLiteStorage) {
    self.storage = storage
  }

  private var replaced: FileStorage? { storage.replaced }

  // MARK: Reading

  func read(_ request: ReadRequest) throws -> StoredState? {
    hasReadReplacedFile = false
    // A database that has been deleted is not taken for a clear. The next write puts the data back.
    if request.revisions != nil, connection?.hasMoved == true, !FileManager.default.fileExists(atPath: storage.location)
    {
      return nil
    }
    var (status, revisions) = try summary()
    guard revisions != request.revisions else { return nil }
    // The file is read before the tables. If another process removes it meanwhile, they have its slices by then.
    let inherited = Result { status.takeover == .notStarted ? try readReplacedFile() : nil }

    var contents = Contents(version: request.version)
    if let database = try open() {
      try database.reading {
        let table = try SliceTable(in: database)
        status = try Status.read(in: database)
        revisions = table.revisions
        if !revisions.isEmpty { contents.version = status.schemaVersion }
        guard contents.version <= request.version else { return }
        let readsAll = contents.version < request.version || (try? inherited.get()) != nil
        contents.slices = try table.read { name, hasRows in
          let isWanted = !hasRows || request.names?.contains(name) ?? true
          return readsAll || (isWanted && revisions[name] != request.revisions?[name])
        }
      }
    }

    var state = StoredState(contents, revisions: revisions)
    if status.takeover == .notStarted, contents.version <= request.version {
      hasReadReplacedFile = true
      state.inherited = try inherited.get()
      hasReadReplacedFile = state.inherited != nil
    }
    hasWorkToFinish = status.clears > 0 || (status.takeover == .imported && replaced != nil)
    state.needsCommit = hasWorkToFinish
    return state
  }

  private func summary() throws -> (Status, Revisions) {
    guard let database = try open() else { return (Status(), [:]) }
    return try database.reading { (try Status.read(in: database), try SliceTable(in: database).revisions) }
  }

  private func readReplacedFile() throws -> Contents? {
    do {
      return try replaced?.read().map(StateFile.contents)
    } catch {
      var failure = PersistenceFailure(error)
      failure.location = replaced?.location
      throw failure
    }
  }

  // MARK: Writing

  func write(_ commit: Commit) throws -> Revisions {
    guard connection?.hasMoved != true else {
      connection = nil
      throw DatabaseWasRemoved()
    }
    let database = try openOrCreate()
    let (status, revisions) = try database.writing {
      var status = try Status.read(in: database)
      var table = try SliceTable(in: database)
      try check(commit, suits: status, table.revisions)
      let isTakingOver = commit.includesInherited && status.takeover == .notStarted
      let revisions = try table.apply(commit, isTakingOver: isTakingOver)
      status.schemaVersion = commit.version
      if isTakingOver { status.takeover = .imported }
      if commit.erases != nil { status.clears += 1 }
      try status.save(in: database)
      return (status, revisions)
    }
    if commit.erases != nil {
      try finish(status, in: database)
    } else if exchange(&hasWorkToFinish, with: false) || commit.includesInherited {
      // The data is saved, so the rest can wait for the next launch if it fails now.
      try? finish(status, in: database)
    }
    return revisions
  }

  private func check(_ commit: Commit, suits status: Status, _ revisions: Revisions) throws {
    guard !revisions.isEmpty, status.schemaVersion != commit.version else { return }
    guard status.schemaVersion < commit.version else {
      throw PersistenceFailure.newerSchema(status.schemaVersion, than: commit.version)
    }
    // The commit is the migration of what was read. It would leave anything newer in the old form.
    guard revisions == commit.revisions else {
      throw PersistenceFailure(.storage, "an older version of the app has written to it, so it must be loaded again")
    }
  }

  func removeAll() throws {
    try replaceAll(with: nil)
  }

  /// Leaves `contents`, and no byte of what was there before.
  func replaceAll(with contents: Contents?) throws {
    guard let database = contents == nil ? try open() : try openOrCreate() else { return try replaced?.remove() ?? () }
    let status = try database.writing {
      var status = try Status.read(in: database)
      try database.run("DELETE FROM slice_rows")
      try database.run("DELETE FROM slices")
      if let contents {
        var table = try SliceTable(in: database)
        _ = try table.apply(Commit(filling: contents), isTakingOver: false)
        status.schemaVersion = contents.version
      }
      if replaced != nil { status.takeover = .imported }
      status.clears += 1
      try status.save(in: database)
      return status
    }
    try finish(status, in: database)
  }

  /// Does what has to follow a commit. The status records it first, so that it is done even after a kill.
  private func finish(_ status: Status, in database: Connection) throws {
    if status.takeover == .imported, let replaced {
      try replaced.remove()
      try database.run("UPDATE status SET takeover = ?", Status.Takeover.finished.rawValue)
    }
    guard status.clears > 0 else { return }
    // `secure_delete` misses the copies that are left in a page when its records move, so the file is rebuilt.
    try database.run("VACUUM")
    try database.emptyJournal()
    try database.run("UPDATE status SET clears = 0 WHERE clears = ?", status.clears)
  }

  // MARK: Files

  /// A JSON file that stayed would be taken over at the next launch, and undo what was saved until then.
  func setAside(onlyAtFault: Bool) throws -> String? {
    if exchange(&hasReadReplacedFile, with: false), onlyAtFault { return try replaced?.setAside() }
    connection = nil
    return Self.list(onlyAtFault ? nil : try replaced?.setAside(), try file.setAside())
  }

  func backUp() throws -> String? {
    let ofReplacedFile = hasReadReplacedFile ? try replaced?.read().flatMap { try replaced?.writeBackup($0) } : nil
    return Self.list(ofReplacedFile, try open().map(file.backUp))
  }

  private static func list(_ paths: String?...) -> String? {
    let paths = paths.compactMap { $0 }
    return paths.isEmpty ? nil : paths.joined(separator: " and ")
  }

  private var file: DatabaseFile {
    get throws { DatabaseFile(file: try SavedFile(storage.url, options: storage.options)) }
  }

  private func open() throws -> Connection? {
    if connection?.hasMoved == true { connection = nil }
    do {
      connection = try connection ?? file.open()
    } catch let failure as PersistenceFailure where failure.cause == .damaged {
      // It is a mistake in the app, and no policy for damage may set the user's data aside for it.
      guard isJSONFile else { throw failure }
      throw PersistenceFailure(
        .storage, "it is a JSON file: give the database another URL, and this one as `replacing`")
    }
    return connection
  }

  private func openOrCreate() throws -> Connection {
    if let database = try open() { return database }
    try file.create()
    guard let database = try open() else { throw DatabaseWasRemoved() }
    return database
  }

  private var isJSONFile: Bool { (try? FileStorage(storage.url).read().map(StateFile.contents)) != nil }
}
