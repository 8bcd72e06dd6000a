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

  func receive(
    at site: CallSite, owner: Scope?, animator: Animator?,
    madeInItsTurn make: @escaping @MainActor () -> any StoreAction)

  /// Runs `callback` when the store has finished its queued actions, or at once if it is idle.
  func whenIdle(_ callback: @escaping @MainActor () -> Void)
}

extension Store: AnyStore {}
