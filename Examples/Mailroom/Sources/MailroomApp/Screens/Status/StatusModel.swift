import Observation
import ReMVVM

/// What a window shows over every screen: the toast, the state of the connection, and Undo and Redo.
@MainActor @Observable public final class StatusModel {
  private let store: Store<MailState>

  init(store: Store<MailState>) { self.store = store }

  /// The notice to show, if there is one.
  public var toast: Toast? { store.select(\.toast).value }
  /// Whether edits and mail are being held until the device is online again.
  public var isOffline: Bool { !store.lifetime.clock.device.isOnline }
  /// Whether there is an edit to undo.
  public var canUndo: Bool { !store.select(\.history.done.isEmpty).value }
  /// Whether there is an undo to redo.
  public var canRedo: Bool { !store.select(\.history.undone.isEmpty).value }
  /// How many edits can be undone.
  public var undoCount: Int { store.select(\.history.done.count).value }
  /// How many undos can be redone.
  public var redoCount: Int { store.select(\.history.undone.count).value }

  /// Undoes the latest edit, whether or not the server has accepted it yet.
  public func undo() { store.reverseLastEdit(isUndo: true) }

  /// Makes the latest undone edit again.
  public func redo() { store.reverseLastEdit(isUndo: false) }
}
