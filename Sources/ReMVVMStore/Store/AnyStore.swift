/// A store, to the parts of the library that do not know its state.
@MainActor package protocol AnyStore: AnyObject {
  var dispatcher: Dispatcher { get }
  var pipeline: ActionPipeline { get }
  var navigators: [Weak<Navigator>] { get set }
  var saver: (any StoreSaver)? { get }
  var isCallerFromEarlierAccount: Bool { get }

  func add<Observer: StateObserver>(observer: Observer, fileID: StaticString, line: UInt)
  func remove(observer: some StateObserver)
  func keep(_ observer: any StateObserver, during lifetime: Lifetime)

  func state<Wanted>(as wanted: Wanted.Type) -> Wanted?
  func signal<Wanted>(of wanted: Wanted.Type) -> CurrentValue<Wanted>?
  func reportMissing(_ wanted: Any.Type, for user: String, at site: CallSite)

  func dispatcher<Value: Equatable>(
    during keyPath: AnyKeyPath, of _: Value.Type, in parent: Lifetime, at site: CallSite
  ) -> Dispatcher?
  func isUsed(by body: () -> Void) -> Bool
}

extension Store: AnyStore {}
