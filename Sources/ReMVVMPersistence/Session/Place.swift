/// A storage that is in use, and the account that it belongs to.
struct Place: Sendable {
  let account: String?
  let storage: any StateStorage
  let backend: any Backend

  init(_ storage: any StateStorage, account: String?, isInterrupted: Locked<Bool>) {
    self.account = account
    self.storage = storage
    backend = (storage as? any DatabaseStorage)?.makeBackend(isInterrupted: isInterrupted) ?? JSONBackend(storage)
  }
}

extension StateStorage {
  /// Objects go by identity, since every `MemoryStorage` has the same location.
  func isSame(as other: any StateStorage) -> Bool {
    Self.self is AnyClass ? self as AnyObject === other as AnyObject : location == other.location
  }
}
