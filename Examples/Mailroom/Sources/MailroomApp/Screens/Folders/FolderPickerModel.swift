import Observation
import ReMVVM

/// A popover that answers with a folder to move messages to.
public struct FolderPickerRoute: AnsweringRoute {
  /// The chosen folder.
  public typealias Answer = Folder
  let excludedID: Folder.ID?
}

/// A choice of folders.
@MainActor @Observable public final class FolderPickerModel {
  private let router: Router<FolderPickerRoute>
  private let choices: CurrentValue<Entities<Folder>>

  init(router: Router<FolderPickerRoute>, folders: CurrentValue<Entities<Folder>>) {
    self.router = router
    choices = folders.filterRows { [route = router.route] in $0.id != route.excludedID }
  }

  /// Every folder but the one that the messages are in.
  public var folders: Entities<Folder> { choices.value }

  /// Answers with one of `folders`.
  public func choose(_ id: Folder.ID) {
    if let folder = folders[id: id] { router.finish(with: folder) }
  }

  /// Closes the popover with no answer.
  public func cancel() { router.close() }
}
