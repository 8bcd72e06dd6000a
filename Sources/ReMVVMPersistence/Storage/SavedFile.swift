import Foundation
import ReMVVMSupport

/// The place where a storage's file really is, and the steps that make changes to it private and durable.
package struct SavedFile: Sendable {
  package let url: URL
  package let options: FileOptions

  /// Follows symbolic links, even to a file that does not exist yet, so that a link is never replaced by a file.
  package init(_ link: URL, options: FileOptions) throws(POSIXError) {
    var url = link
    var links = 0
    while let destination = try? FileManager.default.destinationOfSymbolicLink(atPath: url.path) {
      links += 1
      if links > 32 { throw POSIXError(.ELOOP) }
      // Joined as text, since `..` after a link to a folder must be left for the system to resolve.
      url = URL(fileURLWithPath: destination.hasPrefix("/") ? destination : "\(url.folder.path)/\(destination)")
    }
    self.url = url
    self.options = options
  }

  package var path: String { url.path }

  /// Throws if it cannot tell.
  package var exists: Bool {
    get throws {
      do { try posix { access(path, F_OK) } } catch {
        guard error.code == .ENOENT else { throw error }
        return false
      }
      return true
    }
  }

  /// In bytes, or `nil` if there is no file. It throws for a folder or a pipe, which must be neither read nor moved.
  package var size: Int? {
    get throws {
      guard try exists else { return nil }
      guard let size = try sizeIfRegularFile(at: path) else {
        throw PersistenceFailure(.storage, "it is not a regular file")
      }
      return size
    }
  }

  /// `NAME.unreadable-N`, with the lowest `N` that is free.
  package var freeBackupPath: String {
    var number = 1
    while FileManager.default.fileExists(atPath: "\(path).unreadable-\(number)") { number += 1 }
    return "\(path).unreadable-\(number)"
  }

  package func removeBackups() throws {
    if try removeNeighbours(startingWith: "\(path).unreadable-") { try synchroniseFolder() }
  }

  /// Removes the files in the same folder whose paths have this prefix, and returns whether there were any.
  @discardableResult package func removeNeighbours(startingWith prefix: String) throws -> Bool {
    // If the folder cannot be listed, the step that follows gives the clearer error.
    let names = (try? FileManager.default.contentsOfDirectory(atPath: url.folder.path)) ?? []
    let paths = names.map { url.folder.appendingPathComponent($0).path }.filter { $0.hasPrefix(prefix) }
    for path in paths { try removeFile(at: path) }
    return !paths.isEmpty
  }

  /// A hidden name beside the file.
  package func temporaryPath(ending: String) -> String {
    url.folder.appendingPathComponent(".\(url.lastPathComponent).\(ending)").path
  }

  /// Runs `body` while no other thread or process does so for a file in the same folder.
  package func lockingFolder<Value>(_ body: () throws -> Value) throws -> Value {
    let folder = try OpenFile(url.folder.path, flags: O_RDONLY)
    try folder.lock()
    defer { folder.unlock() }
    return try body()
  }

  /// Makes a file that only its owner can read, with the options in place before it has any content.
  package func create(_ path: String, with data: Data = Data()) throws {
    let file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_EXCL)
    try removingFile(at: path) {
      try options.apply(to: path)
      try file.writeAll(data)
      try file.synchronise()
    }
  }

  package func createFolder() throws {
    try Self.create(folder: url.folder)
  }

  /// Creating, renaming or removing a file survives a power cut only once its folder has been synchronised.
  package func synchroniseFolder() throws {
    try OpenFile(url.folder.path, flags: O_RDONLY).synchronise()
  }

  private static func create(folder: URL) throws {
    guard folder.pathComponents.count > 1, !FileManager.default.fileExists(atPath: folder.path) else { return }
    try create(folder: folder.folder)
    try posix { mkdir(folder.path, 0o700) == 0 || errno == EEXIST ? 0 : -1 }
    try OpenFile(folder.folder.path, flags: O_RDONLY).synchronise()
  }
}

extension URL {
  var folder: URL { deletingLastPathComponent() }
}
