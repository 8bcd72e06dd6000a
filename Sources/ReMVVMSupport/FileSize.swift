import Foundation

/// The size in bytes of what is at `path`, or `nil` if that is not a regular file. It follows symbolic links.
///
/// It does not open the file, so it neither waits for a pipe nor drops SQLite's locks.
package func sizeIfRegularFile(at path: String) throws -> Int? {
  // This gives the system's own error for a path that leads nowhere.
  try posix { access(path, F_OK) }
  let values = try URL(filePath: path).resolvingSymlinksInPath().resourceValues(forKeys: [
    .isRegularFileKey, .fileSizeKey,
  ])
  return values.isRegularFile == true ? values.fileSize : nil
}
