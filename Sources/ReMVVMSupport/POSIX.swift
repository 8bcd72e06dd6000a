import Foundation

/// Makes a system call, retries it if a signal interrupts it, and throws its `errno` if it returns a negative number.
@discardableResult package func posix<Result: SignedInteger>(_ call: () -> Result) throws(POSIXError) -> Result {
  while true {
    let result = call()
    if result >= 0 { return result }
    let code = errno
    if code != EINTR { throw POSIXError(POSIXErrorCode(rawValue: code) ?? .EIO) }
  }
}

/// Removes the file at `path`, if there is one.
package func removeFile(at path: String) throws(POSIXError) {
  try posix { unlink(path) == 0 || errno == ENOENT ? 0 : -1 }
}

/// Runs `body`, and removes the unfinished file at `path` if that throws.
package func removingFile(at path: String, ifFailing body: () throws -> Void) throws {
  do {
    try body()
  } catch {
    unlink(path)
    throw error
  }
}

/// The size in bytes of what is at `path`, or `nil` if that is not a regular file. It follows symbolic links.
///
/// It does not open the file, so it neither waits for a pipe nor drops SQLite's locks. It asks Foundation because an
/// app that links `stat` has to give Apple a reason, and these two keys need none.
package func sizeIfRegularFile(at path: String) throws -> Int? {
  // This gives the system's own error for a path that leads nowhere.
  try posix { access(path, F_OK) }
  let values = try URL(filePath: path).resolvingSymlinksInPath().resourceValues(forKeys: [
    .isRegularFileKey, .fileSizeKey,
  ])
  return values.isRegularFile == true ? values.fileSize : nil
}
