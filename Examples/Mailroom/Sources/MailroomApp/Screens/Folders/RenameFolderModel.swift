import Observation
import ReMVVM

/// A sheet that answers with a new name for a folder.
public struct RenameFolderRoute: AnsweringRoute {
  /// The new name.
  public typealias Answer = String
  let folderID: Folder.ID
}

/// The form for a folder's name.
@MainActor @Observable public final class RenameFolderModel {
  /// The name as typed.
  public var name: String
  private let router: Router<RenameFolderRoute>
  private let folders: CurrentValue<Entities<Folder>>

  init(router: Router<RenameFolderRoute>, folders: CurrentValue<Entities<Folder>>) {
    self.router = router
    self.folders = folders
    name = folders.value[id: router.route.folderID]?.name ?? ""
  }

  /// Whether the name is one that no folder has yet.
  public var canSave: Bool { !name.trimmed.isEmpty && !folders.value.contains { $0.name == name.trimmed } }

  /// Answers with the name, if it can be used.
  public func save() {
    if canSave { router.finish(with: name.trimmed) }
  }

  /// Closes the sheet with no answer.
  public func cancel() { router.close() }
}
