/// The contexts that keep one observer in one store. A factory may give the same object to several of them.
@MainActor final class ObserverRefCount {
  private static var all: [[ObjectIdentifier]: ObserverRefCount] = [:]

  private weak var observer: (any StateObserver)?
  private weak var store: (any AnyStore)?
  private var contexts = 0

  private init(_ observer: any StateObserver, in store: any AnyStore) {
    self.observer = observer
    self.store = store
  }

  /// Removes `observer` from `store` once `lifetime`, and every other that was given for the two, has ended.
  static func keep(_ observer: any StateObserver, in store: any AnyStore, during lifetime: Lifetime) {
    let key = [ObjectIdentifier(observer), ObjectIdentifier(store)]
    // A freed object's address may have been given to one of these.
    let known = all[key].flatMap { $0.observer == nil || $0.store == nil ? nil : $0 }
    let refCount = known ?? ObserverRefCount(observer, in: store)
    all[key] = refCount
    refCount.contexts += 1
    lifetime.onEnd {
      refCount.contexts -= 1
      guard refCount.contexts == 0 else { return }
      if all[key] === refCount { all[key] = nil }
      if let observer = refCount.observer { refCount.store?.remove(observer: observer) }
    }
  }
}
