import Foundation

/// Keeps all slices in one JSON document, in any ``StateStorage``.
///
/// `@unchecked Sendable` is safe because a backend gets one call at a time.
final class JSONBackend: Backend, @unchecked Sendable {
  private let storage: any StateStorage
  /// The slices as they were last read or written, so that one change does not encode them all again.
  private var contents: Contents?
  /// Whether the storage is known to hold `contents`. A write that failed may or may not have taken effect.
  private var isStored: Bool = true

  init(_ storage: any StateStorage) {
    self.storage = storage
  }

  func read(_ request: ReadRequest) throws -> StoredState? {
    // Nobody else writes to the file.
    guard request.revisions == nil else { return nil }
    contents = try storage.read().map(StateFile.contents)
    return StoredState(contents ?? Contents(version: request.version))
  }

  func write(_ commit: Commit) throws -> Revisions {
    var new = Contents(version: commit.version, slices: contents?.slices ?? [:])
    for (name, write) in commit.slices {
      new.slices[name] = if case .value(let json) = write.change ?? write.base { StoredSlice(json: json) } else { nil }
    }
    if let erases = commit.erases {
      new.slices = new.slices.filter { !erases($0.key) }
      // An interrupted write may have left a copy of the slice, which only a write or a removal cleans up.
      isStored = false
    }

    if new.slices.isEmpty, commit.erases != nil {
      try removeAll()
    } else if !isStored || !holds(new) {
      isStored = false
      try storage.write(StateFile.data(of: new))
      contents = new
      isStored = true
    }
    return [:]
  }

  func removeAll() throws {
    isStored = false
    try storage.remove()
    contents = nil
    isStored = true
  }

  func setAside(onlyAtFault: Bool) throws -> String? {
    let location = try storage.setAside()
    contents = nil
    return location
  }

  func backUp() throws -> String? {
    guard let data = try storage.read() else { return nil }
    if let file = storage as? FileStorage { return try file.writeBackup(data) }
    let location = try storage.setAside()
    isStored = false
    try storage.write(data)
    isStored = true
    return location
  }

  private func holds(_ new: Contents) -> Bool {
    contents?.version == new.version && contents?.slices.mapValues(\.json) == new.slices.mapValues(\.json)
  }
}
