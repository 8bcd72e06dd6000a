import Foundation

/// Reads and commits slices in a database that other processes may use too, and takes over its `Predecessors`.
///
/// `@unchecked Sendable` is safe because a backend gets one call at a time.
final class SQLiteBackend: Backend, @unchecked Sendable {
  private let storage: SQLiteStorage
  private let isInterrupted: Locked<Bool>
  private var connection: Connection?
  /// The old storage that the last read got as far as, which makes that the first suspect if the load fails.
  private var suspect: (any StateStorage)?

  init(_ storage: SQLiteStorage, isInterrupted: Locked<Bool> = Locked(false)) {
    self.storage = storage
    self.isInterrupted = isInterrupted
  }

  var keepsRows: Bool { true }

  // MARK: Reading

  func read(_ request: ReadRequest) throws -> StoredState? {
    let wasOpen = connection != nil
    do {
      return try closingOnError { try readOnce(request) }
    } catch let error as POSIXError where error.code != .EPERM {
      if wasOpen { return try read(request) }
      // A full disk has no room for the file through which connections share the journal. One that is alone needs none.
      defer { connection = nil }
      connection = try file.open(alone: true)
      return try readOnce(request)
    }
  }

  private func readOnce(_ request: ReadRequest) throws -> StoredState? {
    suspect = nil
    var (status, revisions) = try summary()
    guard revisions != request.revisions else { return nil }
    // They are read before the tables. If another process removes them meanwhile, the tables have their slices by then.
    let inherited = Result { status.takeover == .notStarted ? try storage.predecessors.read() : nil }

    var contents = Contents()
    try open().map { database in
      try database.reading {
        let table = try SliceTable(in: database)
        status = try Status.read(in: database)
        revisions = table.revisions
        if revisions.hasAppSlices { contents.version = status.schemaVersion }
        guard contents.version <= request.version ?? .max else { return }
        let readsAll = request.version.map { contents.version < $0 || (try? inherited.get()) != nil } ?? false
        contents.slices = try table.read { name, hasRows in
          readsAll || !hasRows || request.names?.contains(name) != false && revisions[name] != request.revisions?[name]
        }
      }
    }

    var state = StoredState(contents, revisions: revisions)
    if status.takeover == .notStarted, contents.version <= request.version ?? .max {
      suspect = storage.predecessors.first
      state.inherited = try inherited.get()
    }
    if status.takeover == .finished, request.version != nil { state.notice = try? storage.predecessors.setStrayAside() }
    state.needsScrub = status.clears > 0 || status.takeover == .imported && storage.predecessors.areGiven
    return state
  }

  private func summary() throws -> (Status, Revisions) {
    guard let database = try open() else { return (Status(), [:]) }
    return try database.reading { (try Status.read(in: database), try SliceTable(in: database).revisions) }
  }

  // MARK: Writing

  func write(_ commit: Commit) throws {
    suspect = nil
    try closingOnError {
      if try open() == nil, try !commit.check(version: 1, revisions: [:]) { return }
      try edit { table, status in
        guard try commit.check(version: status.schemaVersion, revisions: table.revisions) else { return }
        for (name, write) in commit.slices { try table.apply(write, to: name) }
        status.schemaVersion = commit.version ?? status.schemaVersion
        if commit.includesInherited { status.takeover = .imported }
      }
    }
  }

  func erase(_ erasure: Erasure) throws {
    try replace(erasure, with: nil)
  }

  /// Erases, and writes `contents` in the same transaction.
  func replace(_ erasure: Erasure, with contents: Contents?) throws {
    try closingOnError {
      try edit { table, status in
        let marks = ClearMarks(json: try table.value(of: ClearMarks.sliceName))
          .adding(erasure, storedNames: table.revisions.keys)
        try table.erase(where: erasure.covers)
        for (name, write) in contents.map(Commit.filling)?.slices ?? [:] { try table.apply(write, to: name) }
        try table.apply(SliceWrite(.value(marks.json)), to: ClearMarks.sliceName)
        status.schemaVersion = contents?.version ?? (table.revisions.hasAppSlices ? status.schemaVersion : 1)
        if erasure.isTotal, storage.predecessors.first != nil { status.takeover = .imported }
        status.clears += 1
      }
    }
  }

  /// Does what has to follow a commit. The status records it first, so that it is done even after a kill.
  func scrub() throws {
    try closingOnError {
      guard let database = try open() else { return }
      let status = try database.reading { try Status.read(in: database) }
      if status.takeover == .imported, storage.predecessors.areGiven {
        try storage.predecessors.remove()
        try database.run("UPDATE status SET takeover = ?", Status.Takeover.finished.rawValue)
      }
      guard status.clears > 0 else { return }
      // `secure_delete` misses the copies that are left in a page when its records move, so the file is rebuilt.
      try database.run("VACUUM")
      try database.emptyJournal()
      try database.run("UPDATE status SET clears = 0 WHERE clears = ?", status.clears)
    }
  }

  private func edit(_ body: (inout SliceTable, inout Status) throws -> Void) throws {
    if try open() == nil { try file.create() }
    guard let database = try open() else { throw PersistenceFailure(.storage, "it was removed while in use") }
    try database.writing {
      var status = try Status.read(in: database)
      var table = try SliceTable(in: database)
      try body(&table, &status)
      try status.save(in: database)
    }
  }

  // MARK: Files

  func destroy() throws {
    connection = nil
    try file.remove()
  }

  func setDamageAside(keepingReadableSlices: Bool) throws -> String? {
    if let suspect = suspect.take() { return try suspect.setAside() }
    let readable = keepingReadableSlices ? try? salvage() : nil
    connection = nil
    let backup = try file.setAside()
    // The database has moved by now, so the app must be told where to. A loaded state is written again anyway.
    if let readable { try? write(.filling(with: readable)) }
    return backup
  }

  /// Damage to one page spares the slices that are not on it.
  private func salvage() throws -> Contents? {
    guard let database = try open() else { return nil }
    let table = try SliceTable(in: database)
    var contents = Contents(version: try Status.read(in: database).schemaVersion)
    for name in table.revisions.keys { contents.slices[name] = try? table.read { other, _ in other == name }[name] }
    return contents
  }

  func backUp() throws -> String? {
    let ofPredecessor = suspect == nil ? nil : try storage.predecessors.backUp()
    return [ofPredecessor, try closingOnError { try open().map(file.backUp) }].listed
  }

  private var file: DatabaseFile {
    get throws {
      DatabaseFile(file: try SavedFile(storage.url, options: storage.options), isInterrupted: isInterrupted)
    }
  }

  /// Only a new connection cures some errors, as when Apple's SQLite has invalidated a descriptor.
  private func closingOnError<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let error where !(error is Conflict) {
      connection = nil
      throw error
    }
  }

  private func open() throws -> Connection? {
    if connection?.hasMoved == true { connection = nil }
    do {
      connection = try connection ?? file.open(alone: false)
    } catch let failure as PersistenceFailure where failure.cause == .damaged {
      // It is a mistake in the app, and no policy for damage may set the user's data aside for it.
      guard isJSONFile else { throw failure }
      throw PersistenceFailure(
        .storage, "it is a JSON file: give the database another URL, and this one as `replacing`")
    }
    return connection
  }

  private var isJSONFile: Bool { (try? FileStorage(storage.url).read().map(StateFile.contents)) != nil }
}
