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

  func read<Value>(_ request: ReadRequest, _ body: (StoredState) throws -> Value) throws -> Value? {
    let wasOpen = connection != nil
    do {
      return try closingOnError { try readOnce(request, body) }
    } catch let error as POSIXError where error.code != .EPERM {
      if wasOpen { return try read(request, body) }
      // A full disk has no room for the file through which connections share the journal. One that is alone needs none.
      defer { connection = nil }
      connection = try file.open(alone: true)
      return try readOnce(request, body)
    }
  }

  private func readOnce<Value>(_ request: ReadRequest, _ body: (StoredState) throws -> Value) throws -> Value? {
    suspect = nil
    let (status, revisions) = try summary()
    guard revisions != request.revisions else { return nil }
    // They are read before the tables. If another process removes them meanwhile, the tables have their slices by then.
    let inherited = Result { status.takeover == .notStarted ? try storage.predecessors.read() : nil }

    func state(of table: SliceTable?, _ status: Status) throws -> StoredState {
      var state = StoredState(Contents(), revisions: table?.revisions ?? [:])
      if state.revisions.hasAppSlices { state.contents.version = status.schemaVersion }
      state.needsScrub = status.clears > 0 || status.takeover == .imported && storage.predecessors.areGiven
      guard state.contents.version <= request.version ?? .max else { return state }
      state.contents.slices = try table?.values() ?? [:]
      if status.takeover == .notStarted {
        suspect = storage.predecessors.first
        state.inherited = try inherited.get()
      }
      if status.takeover == .finished, request.version != nil {
        state.notice = try? storage.predecessors.setStrayAside()
      }
      return state
    }

    guard let database = try open() else { return try body(state(of: nil, status)) }
    return try database.reading {
      let table = try SliceTable(in: database)
      var state = try state(of: table, Status.read(in: database))
      let readers = state.contents.version <= request.version ?? .max ? table.rowReaders : [:]
      state.rows = readers
      let result = Result { try body(state) }
      // The caller may have taken it for a fault of the data, or have gone on without the rows.
      if let failure = readers.values.compactMap({ $0.close() }).first {
        suspect = nil
        throw failure
      }
      return try result.get()
    }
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
    for name in table.revisions.keys { contents.slices[name] = try? table.value(of: name).map(StoredSlice.init) }
    for (name, rows) in table.rowReaders { contents.slices[name] = try? rows.readAll() }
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
