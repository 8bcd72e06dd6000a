import Foundation
import ReMVVMSupport

/// Storage in one file, which only its owner can read.
///
/// A write goes to a temporary file beside it, which is synchronised and then renamed over it. So after a kill at any
/// moment the file holds the old bytes or the new. Missing folders are created, and a symbolic link is followed.
public struct FileStorage: StateStorage {
  private let url: URL
  private let sizeLimit: Int

  /// Creates a storage for the file at `url`. Nothing is read or written yet.
  ///
  /// - Parameters:
  ///   - url: A file URL.
  ///   - sizeLimit: The most bytes that it may have. A larger file is neither read nor written.
  public init(_ url: URL, sizeLimit: Int = 64_000_000) {
    self.url = url.absoluteURL
    self.sizeLimit = sizeLimit
  }

  /// The file's path.
  public var location: String { url.path }

  /// Returns the file's bytes, or `nil` if there is no such file.
  public func read() throws -> Data? {
    do {
      // Without `O_NONBLOCK`, a pipe in the file's place would hang the launch.
      let file = try OpenFile(location, flags: O_RDONLY | O_NONBLOCK)
      guard let size = try file.sizeIfRegular() else { throw PersistenceFailure(.storage, "it is not a regular file") }
      try check(size: size)
      return try file.readAll()
    } catch let error as POSIXError where error.code == .ENOENT {
      return nil
    }
  }

  /// Replaces the file atomically, and returns once the disk has it.
  public func write(_ data: Data) throws {
    try check(size: data.count)
    let file = target
    let folder = file.deletingLastPathComponent()
    try createFolder(folder)
    try removeTemporaries(of: file)

    let temporary = folder.appendingPathComponent(temporaryPrefix(of: file) + UUID().uuidString).path
    do {
      try createFile(temporary, with: data)
      try posix { rename(temporary, file.path) }
    } catch {
      unlink(temporary)
      throw error
    }
    try synchronise(folder)
  }

  /// Removes the file, and any temporary file that an interrupted write left behind.
  public func remove() throws {
    let file = target
    do {
      try removeTemporaries(of: file)
      try posix { unlink(file.path) }
      try synchronise(file.deletingLastPathComponent())
    } catch let error as POSIXError where error.code == .ENOENT {
      return
    }
  }

  /// Renames `NAME` to `NAME.unreadable-N`, with the lowest `N` that is free, and returns that path.
  public func setAside() throws -> String? {
    let file = target
    do {
      try posix { access(file.path, F_OK) }
    } catch {
      guard error.code == .ENOENT else { throw error }
      return nil
    }
    var number = 1
    var backupPath: String { "\(file.path).unreadable-\(number)" }
    while FileManager.default.fileExists(atPath: backupPath) { number += 1 }
    try FileManager.default.moveItem(atPath: file.path, toPath: backupPath)
    try synchronise(file.deletingLastPathComponent())
    return backupPath
  }

  private var target: URL { url.resolvingSymlinksInPath() }

  private func check(size: Int) throws {
    if size > sizeLimit { throw PersistenceFailure(.tooLarge, "its \(size) bytes are over the limit of \(sizeLimit)") }
  }

  private func createFile(_ path: String, with data: Data) throws {
    let file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_EXCL)
    try file.writeAll(data)
    try file.synchronise()
  }

  private func createFolder(_ folder: URL) throws {
    guard folder.pathComponents.count > 1, !FileManager.default.fileExists(atPath: folder.path) else { return }
    let parent = folder.deletingLastPathComponent()
    try createFolder(parent)
    try posix { mkdir(folder.path, 0o700) == 0 || errno == EEXIST ? 0 : -1 }
    try synchronise(parent)
  }

  /// Creating, renaming or removing a file survives a power cut only once its folder has been synchronised.
  private func synchronise(_ folder: URL) throws {
    try OpenFile(folder.path, flags: O_RDONLY).synchronise()
  }

  private func temporaryPrefix(of file: URL) -> String { ".\(file.lastPathComponent).saving-" }

  private func removeTemporaries(of file: URL) throws {
    let folder = file.deletingLastPathComponent()
    // If the folder cannot be listed, the step that follows gives the clearer error.
    for name in (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
    where name.hasPrefix(temporaryPrefix(of: file)) {
      try posix { unlink(folder.appendingPathComponent(name).path) == 0 || errno == ENOENT ? 0 : -1 }
    }
  }
}
