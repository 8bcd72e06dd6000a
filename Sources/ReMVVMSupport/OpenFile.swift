import Foundation

/// A file or folder that is open until this object is deallocated.
///
/// Foundation has no way to create a file that is private from the start, or to wait until the disk has the data.
package final class OpenFile: Sendable {
  private let descriptor: Int32

  /// Opens `path` with the flags of `open(2)`. Only its owner can read a file that this creates.
  package init(_ path: String, flags: Int32) throws(POSIXError) {
    descriptor = try posix { open(path, flags | O_CLOEXEC, Self.ownerOnly) }
  }

  deinit { close(descriptor) }

  private static let ownerOnly: mode_t = 0o600

  package func readAll() throws -> Data {
    // The handle only borrows the descriptor, which must stay open while it reads.
    try withExtendedLifetime(self) { try FileHandle(fileDescriptor: descriptor).readToEnd() ?? Data() }
  }

  /// Hands `data` to the system with no buffering, so killing the process afterwards loses none of it.
  package func writeAll(_ data: Data) throws(POSIXError) {
    var rest = data[...]
    while !rest.isEmpty {
      // Safe: the pointer is only read, only during the call, and with its own count.
      let count = try posix { rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) } }
      rest = rest.dropFirst(count)
    }
  }

  /// Lets only its owner read the file, and removes its contents.
  package func makePrivateAndEmpty() throws(POSIXError) {
    try posix { fchmod(descriptor, Self.ownerOnly) }
    try posix { ftruncate(descriptor, 0) }
  }

  /// Waits until no other `OpenFile`, in any process, has it locked.
  package func lock() throws(POSIXError) {
    try posix { flock(descriptor, LOCK_EX) }
  }

  /// Locks it, unless another has.
  package func isLockedByAnother() -> Bool {
    flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK
  }

  package func unlock() {
    flock(descriptor, LOCK_UN)
  }

  /// Returns once the disk has all that was written.
  package func synchronise() throws(POSIXError) {
    #if canImport(Darwin)
      // Here `fsync` stops at the drive's cache. It remains the fallback for file systems without `F_FULLFSYNC`.
      if fcntl(descriptor, F_FULLFSYNC) == 0 { return }
    #endif
    // Some file systems cannot synchronise a folder, which is not a failure.
    try posix { fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1 }
  }
}
