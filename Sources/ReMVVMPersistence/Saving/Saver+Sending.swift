import Foundation
import ReMVVMSupport

// What an outbox needs of a saver.
extension Saver {
  func mayDiffer(_ old: Any, _ new: Any) -> Bool {
    guard let old = old as? State, let new = new as? State else { return true }
    return session.slices.contains { $0.mayDiffer(old, new) }
  }

  func saveAndReport() async {
    await withCheckedContinuation { caller in
      run("save", saving) { [self] error in
        if let error { tellOnce(error) }
        caller.resume()
      }
    }
  }

  func lockForSending() -> AnyObject? {
    let storage = session.place.value.storage
    // Two outboxes of one store share it.
    if let held = sendingLock, held.storage.isSame(as: storage) { return held }
    guard !clock.savers.contains(where: { $0.sendingLock?.storage.isSame(as: storage) == true }) else { return nil }
    let lock = SendingLock(for: storage)
    sendingLock = lock
    return lock
  }
}

/// The right to send a storage's pending changes, until it is deallocated or its process ends.
final class SendingLock {
  let storage: any StateStorage
  private let file: Locked<OpenFile?>
  private let time: BackgroundTime

  /// Fails if another process has it. Where no file can be locked, the changes are sent all the same.
  init?(for storage: any StateStorage) {
    let isFile = storage is FileStorage || storage is any DatabaseStorage
    let saved = isFile ? try? SavedFile(URL(fileURLWithPath: storage.location), options: FileOptions()) : nil
    try? saved?.createFolder()
    let opened = saved.flatMap { try? OpenFile($0.temporaryPath(ending: "sending"), flags: O_RDONLY | O_CREAT) }
    guard opened?.isLockedByAnother() != true else { return nil }
    self.storage = storage
    file = Locked(opened)
    time = BackgroundTime { [file] in file.update { $0 = nil } }
  }
}
