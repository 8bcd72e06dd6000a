/// What `remvvm` falls back on when no factory is running and the app has named no store. It retains nothing.
@MainActor @usableFromInline package enum KnownStores {
  private static var stores = WeakTable()
  private static var owners = WeakTable()

  /// The dispatchers of the app's stores that are still alive.
  package static var all: [Dispatcher] { stores.dispatchers.filter { $0.store != nil } }

  @usableFromInline static func add(_ dispatcher: Dispatcher) {
    stores[dispatcher] = dispatcher
  }

  /// Forgets a store that is the library's own, not the app's.
  package static func remove(_ dispatcher: Dispatcher) {
    stores[dispatcher] = nil
  }

  /// Notes that a view model or a coordinator was built for a store.
  package static func setOwner(of object: AnyObject, to dispatcher: Dispatcher) {
    owners[object] = dispatcher
  }

  package static func owner(of object: AnyObject) -> Dispatcher? { owners[object] }
}

/// A dispatcher for each object, with both held weakly.
@MainActor private struct WeakTable {
  private struct Row {
    weak var object: AnyObject?
    weak var dispatcher: Dispatcher?
  }

  private var rows: [ObjectIdentifier: Row] = [:]
  private var countAtNextSweep = 16

  var dispatchers: [Dispatcher] { rows.values.compactMap(\.dispatcher) }

  subscript(object: AnyObject) -> Dispatcher? {
    // A new object may have the address of a deallocated one.
    get { rows[ObjectIdentifier(object)].flatMap { $0.object === object ? $0.dispatcher : nil } }
    set {
      rows[ObjectIdentifier(object)] = Row(object: object, dispatcher: newValue)
      guard rows.count >= countAtNextSweep else { return }
      rows = rows.filter { $0.value.object != nil }
      countAtNextSweep = max(16, rows.count * 2)
    }
  }
}
