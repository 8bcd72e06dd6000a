import Foundation

/// The size in bytes of what is at `path`, or `nil` if that is not a regular file. It follows symbolic links.
///
/// It does not open the file, so it neither waits for a pipe nor drops SQLite's locks. It asks Foundation because an app
/// that links `stat` has to give Apple a reason, and these two keys need none.
package func sizeIfRegularFile(at path: String) throws(POSIXError) -> Int? {
  // This gives the system's own error for a path that leads nowhere.
  try posix { access(path, F_OK) }
  do {
    let values = try URL(fileURLWithPath: followingLinks(path)).resourceValues(forKeys: [
      .isRegularFileKey, .fileSizeKey,
    ])
    return values.isRegularFile == true ? values.fileSize : nil
  } catch CocoaError.fileReadNoSuchFile {
    throw POSIXError(.ENOENT)
  } catch CocoaError.fileReadNoPermission {
    throw POSIXError(.EACCES)
  } catch {
    throw POSIXError(.EIO)
  }
}

/// Foundation describes a link, and not its target. A link to something with no path, such as a pipe, is left as it is.
private func followingLinks(_ path: String) -> String {
  // Safe: `realpath` allocates a C string, which is copied and then freed.
  guard let resolved = realpath(path, nil) else { return path }
  defer { free(resolved) }
  return String(cString: resolved)
}
