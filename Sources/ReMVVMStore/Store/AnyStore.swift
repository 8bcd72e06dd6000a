/// A store, to the parts of the library that do not know its state.
@MainActor @usableFromInline package protocol AnyStore: AnyObject {
  var dispatcher: Dispatcher { get }
  var navigators: NavigatorRegistry { get }

  func add<Observer: StateObserver>(observer: Observer, fileID: StaticString, line: UInt)
  func remove(observer: some StateObserver)

  func state<Wanted>(as wanted: Wanted.Type) -> Wanted?
  func signal<Wanted>(of wanted: Wanted.Type) -> CurrentValue<Wanted>?
  func cannotSupply(_ wanted: Any.Type, to user: String) -> String
  var substateRemedy: String { get }

  func dispatcher<Value: Equatable>(
    during keyPath: AnyKeyPath, of _: Value.Type, in parent: Lifetime, at site: CallSite
  ) -> Dispatcher?

  func receive(at site: CallSite, owner: Scope?, madeInItsTurn make: @escaping @MainActor () -> any StoreAction)

  /// Runs `action` when the turn that is under way has ended, or at once if there is none.
  func whenIdle(_ action: @escaping @MainActor () -> Void)
}

extension Store: AnyStore {
  @usableFromInline package func whenIdle(_ action: @escaping @MainActor () -> Void) {
    if isBusy { afterTurn.append(action) } else { action() }
  }
}

/// Objects of higher modules that work beside a store, such as its navigators. They are held weakly.
@MainActor @usableFromInline package final class NavigatorRegistry {
  private struct WeakReference {
    weak var object: AnyObject?
  }

  private var entries: [WeakReference] = []

  @usableFromInline init() {}

  package func add(_ object: AnyObject) {
    entries.removeAll { $0.object == nil }
    entries.append(WeakReference(object: object))
  }

  package func all<Companion: AnyObject>(_: Companion.Type) -> [Companion] {
    entries.compactMap { $0.object as? Companion }
  }
}
