import Foundation

/// A place for a file, in a folder that is removed with this object.
final class ScratchFile {
  private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("remvvm-benchmark-\(UUID())")

  init() { try? FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }

  deinit { try? FileManager.default.removeItem(at: folder) }

  var url: URL { folder.appendingPathComponent("state") }
}
