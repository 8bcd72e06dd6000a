import Foundation

extension Session {
  /// One attempt to save. All its values are taken in one turn, so they come from one state.
  @MainActor final class Save {
    /// Whether an old storage or cleared bytes are to be removed afterwards.
    nonisolated let needsScrub: Bool
    fileprivate let point: UnsavedChanges<State>.Point
    fileprivate let era: Int = Origin.presentEra
    fileprivate let rawChanges: [String: Data?]
    private nonisolated let encodings: [(name: String, work: CodingWork<EncodedSlice>)]
    private nonisolated let emptyCommit: Commit
    /// Filled in by `encode`.
    fileprivate nonisolated let result: Locked<(revisions: [String: Int64?], slices: [String: EncodedSlice])> = Locked(
      ([:], [:]))

    init(of session: Session, version: Int, in job: StorageJob) throws {
      let changes = session.changes
      let keepsRows = session.place.value.backend.keepsRows
      needsScrub = session.needsScrub || session.includesInherited
      point = changes.point
      rawChanges = try session.rawSlices.changes()
      encodings = session.slices.filter { $0.isOutdated || $0.mayDiffer(changes.base, changes.state) }.map {
        ($0.name, $0.encoding(changes.state, since: changes.base, keepsRows: keepsRows, in: job))
      }
      emptyCommit = Commit(
        version: version, expected: session.revisions,
        slices: rawChanges.mapValues { SliceWrite($0.map(SliceContent.value) ?? .absent) },
        includesInherited: session.includesInherited)
      session.changes.isOpen = true
    }

    nonisolated func encode(in job: StorageJob) throws -> Commit {
      var commit = emptyCommit
      var slices: [String: EncodedSlice] = [:]
      for (name, work) in encodings {
        slices[name] = try work.perform(in: job)
        commit.slices[name] = slices[name]?.content.map(SliceWrite.init)
      }
      result.update { $0 = (commit.slices.mapValues(\.revision), slices) }
      return commit
    }
  }

  func didWrite(_ save: Save) {
    let result = save.result.value
    for (name, revision) in result.revisions { revisions[name] = revision }
    unconfirmed = nil
    needsUpgrade = false
    includesInherited = false
    rawSlices.didSave(save.rawChanges)
    changes.didSave(save.point)
    for slice in slices {
      if save.era < clearedAt[slice.name, default: 0] {
        slice.reset(in: &changes.base)
      } else if let encoded = result.slices[slice.name] {
        slice.adopt(encoded.coder)
      }
    }
    closeChangesIfSaved()
  }

  /// Call after each read. Taken for another writer's, a failed save that took effect would have its actions run twice.
  func settleUnconfirmedSave(by revisions: Revisions) {
    guard let save = unconfirmed.take(), case let written = save.result.value.revisions, !written.isEmpty else {
      return
    }
    if written.allSatisfy({ revisions[$0.key] == $0.value }) { didWrite(save) }
  }
}
