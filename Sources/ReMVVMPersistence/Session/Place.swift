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
