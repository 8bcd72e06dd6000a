import Foundation
import ReMVVMSupport

/// Storage in one file, which only its owner can read.
///
/// A write goes to a temporary file beside it, which is synchronised and then renamed over it. So after a kill at any
/// moment the file holds the old bytes or the new. Missing folders are created, and a symbolic link is followed.
public struct FileStorage: StateStorage {
  private static let temporaryMark: String = "saving-"

  private let url: URL
  private let sizeLimit: Int
  private let options: FileOptions

  /// Creates a storage for the file at `url`. Nothing is read or written yet.
  ///
  /// - Parameters:
  ///   - url: A file URL.
  ///   - sizeLimit: The most bytes that it may have. A larger file is neither read nor written.
  ///   - options: The file's protection, and whether it stays out of backups, from its next write on.
  public init(_ url: URL, sizeLimit: Int = 64_000_000, options: FileOptions = FileOptions()) {
    self.url = url.absoluteURL
    self.sizeLimit = sizeLimit
    self.options = options
  }

  /// The file's path.
  public var location: String { url.path }

  /// Returns the file's bytes, or `nil` if there is no such file.
  public func read() throws -> Data? {
    do {
      // Without `O_NONBLOCK`, a pipe in the file's place would hang the launch.
      let file = try OpenFile(location, flags: O_RDONLY | O_NONBLOCK)
      try check(size: SavedFile(url, options: options).size ?? 0)
      return try file.readAll()
    } catch let error as POSIXError where error.code == .ENOENT {
      return nil
    }
  }

  /// Replaces the file atomically, and returns once the disk has it.
  public func write(_ data: Data) throws {
    try check(size: data.count)
    let file = try SavedFile(url, options: options)
    try file.createFolder()
    try file.removeNeighbours(startingWith: file.temporaryPath(ending: Self.temporaryMark))

    let temporary = file.temporaryPath(ending: Self.temporaryMark + UUID().uuidString)
    try file.create(temporary, with: data)
    try removingFile(at: temporary, ifFailing: { try posix { rename(temporary, file.path) } })
    try file.synchroniseFolder()
  }

  /// Removes the file, and any temporary file that an interrupted write left behind. A symbolic link to it stays.
  public func remove() throws {
    do {
      let file = try SavedFile(url, options: options)
      try file.removeNeighbours(startingWith: file.temporaryPath(ending: Self.temporaryMark))
      try posix { unlink(file.path) }
      try file.synchroniseFolder()
    } catch let error as POSIXError where error.code == .ENOENT {
      return
    }
  }

  /// Renames `NAME` to `NAME.unreadable-N`, with the lowest `N` that is free, and returns that path.
  public func setAside() throws -> String? {
    let file = try SavedFile(url, options: options)
    guard try file.size != nil else { return nil }
    let backup = file.freeBackupPath
    try FileManager.default.moveItem(atPath: file.path, toPath: backup)
    try file.synchroniseFolder()
    return backup
  }

  /// Removes every `NAME.unreadable-N`.
  public func removeBackups() throws {
    try SavedFile(url, options: options).removeBackups()
  }

  /// Runs `body` while no other thread or process does so for a file in the same folder.
  public func withExclusiveAccess(_ body: () throws -> Void) throws {
    let file = try SavedFile(url, options: options)
    try file.createFolder()
    try file.lockingFolder(body)
  }

  /// Writes `data` where `setAside` would move the file, and returns that path.
  package func writeBackup(_ data: Data) throws -> String {
    let file = try SavedFile(url, options: options)
    let backup = file.freeBackupPath
    try file.create(backup, with: data)
    try file.synchroniseFolder()
    return backup
  }

  private func check(size: Int) throws {
    if size > sizeLimit { throw PersistenceFailure(.tooLarge, "its \(size) bytes are over the limit of \(sizeLimit)") }
  }
}
