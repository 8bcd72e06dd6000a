import Foundation

/// Keeps all slices in one JSON document, in any ``StateStorage``. A slice's revision is a hash of its bytes.
///
/// `@unchecked Sendable` is safe because a backend gets one call at a time.
final class JSONBackend: Backend, @unchecked Sendable {
  private let storage: any StateStorage
  /// The document as it was last read or written, so that it is not taken apart again while nobody else changes it.
  private var known: (data: Data?, state: StoredState) = (nil, StoredState(Contents(), revisions: [:]))

  init(_ storage: any StateStorage) {
    self.storage = storage
  }

  var keepsRows: Bool { false }

  func read<Result>(_ request: ReadRequest, _ body: (StoredState) throws -> Result) throws -> Result? {
    let state = try current()
    return state.revisions == request.revisions ? nil : try body(state)
  }

  func write(_ commit: Commit) throws {
    try storage.withExclusiveAccess {
      let state = try current()
      guard try commit.check(version: state.contents.version, revisions: state.revisions) else { return }
      try replace(state, version: commit.version, slices: commit.slices)
    }
  }

  func erase(_ erasure: Erasure) throws {
    try storage.withExclusiveAccess {
      let state = try current()
      let marks = ClearMarks(json: state.contents.slices[ClearMarks.sliceName]?.json)
      var slices = state.revisions.filter { erasure.covers($0.key) }.mapValues { _ in SliceWrite(.absent) }
      slices[ClearMarks.sliceName] = SliceWrite(
        .value(try marks.adding(erasure, storedNames: state.revisions.keys).json))
      try replace(state, version: nil, slices: slices)
    }
  }

  /// Every write replaces the whole document.
  func scrub() {}

  func destroy() throws {
    try storage.withExclusiveAccess(storage.remove)
  }

  /// A document that cannot be taken apart has no readable slices.
  func setDamageAside(keepingReadableSlices: Bool) throws -> String? {
    try storage.setAside()
  }

  func backUp() throws -> String? {
    guard let data = try storage.read() else { return nil }
    if let file = storage as? FileStorage { return try file.writeBackup(data) }
    let location = try storage.setAside()
    try storage.write(data)
    return location
  }

  private func current() throws -> StoredState {
    let data = try storage.read()
    if data != known.data {
      let contents = try data.map(StateFile.contents) ?? Contents()
      known = (data, StoredState(contents, revisions: contents.slices.mapValues { SliceWrite.revision(of: $0.json) }))
    }
    return known.state
  }

  private func replace(_ old: StoredState, version: Int?, slices: [String: SliceWrite]) throws {
    var new = old
    for (name, write) in slices {
      new.contents.slices[name] = if case .value(let json) = write.content { StoredSlice(json: json) } else { nil }
      new.revisions[name] = write.revision
    }
    new.contents.version = version ?? (new.revisions.hasAppSlices ? old.contents.version : 1)
    let data = try StateFile.data(of: new.contents)
    try storage.write(data)
    known = (data, new)
  }
}
