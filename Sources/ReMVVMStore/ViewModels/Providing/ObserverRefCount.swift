/// Counts the contexts that keep one observer subscribed to one store. A factory may return the same object to several
/// contexts, and it must stay subscribed until the last of them ends.
@MainActor final class ObserverRefCount {
  private static var all: [[ObjectIdentifier]: ObserverRefCount] = [:]

  private weak var observer: (any StateObserver)?
  private weak var store: (any AnyStore)?
  private var contextCount = 0

  private init(_ observer: any StateObserver, in store: any AnyStore) {
    self.observer = observer
    self.store = store
  }

  /// Removes `observer` from `store` once `lifetime`, and every other lifetime passed for the same pair, has ended.
  static func keep(_ observer: any StateObserver, in store: any AnyStore, during lifetime: Lifetime) {
    let key = [ObjectIdentifier(observer), ObjectIdentifier(store)]
    // An address can be reused after deallocation, so ignore a record whose observer or store is gone.
    let existing = all[key].flatMap { $0.observer == nil || $0.store == nil ? nil : $0 }
    let refCount = existing ?? ObserverRefCount(observer, in: store)
    all[key] = refCount
    refCount.contextCount += 1
    lifetime.onEnd {
      refCount.contextCount -= 1
      guard refCount.contextCount == 0 else { return }
      if all[key] === refCount { all[key] = nil }
      if let observer = refCount.observer { refCount.store?.remove(observer: observer) }
    }
  }
}
