import ReMVVM

extension Workload {
  static let store: [Workload] = [dispatch, wide, chain, churn]

  /// One action, one reducer, one observer.
  private static let dispatch = Workload(name: "dispatch", budgets: [.instructions(atMost: 1_800)], checksum: 1) {
    let store = Store(with: Counter(), reducer: Add<Void>.any)
    let tally = Tally()
    return tally.loop(keeping: Watcher(of: store, tally)) { _ in store.dispatch(action: Add<Void>()) }
  } baseline: {
    let tally = Tally()
    let store = plainCounter(tally, of: (any StoreAction).self)
    return tally.loop { _ in store.dispatch(Add<Void>()) }
  }

  /// 200 types of action with a reducer each, dispatched in rotation, and 20 middleware for other types.
  private static let wide = Workload(name: "wide", budgets: [.instructionRatio(1.2, of: "dispatch")], checksum: 1) {
    let store = Store(
      with: Counter(), reducer: AnyReducer(with: handled.map(\.reducer)), middleware: refused.map(\.middleware))
    let actions = handled.map(\.action)
    let tally = Tally()
    return tally.loop(keeping: Watcher(of: store, tally)) { store.dispatch(action: actions[$0 % 200]) }
  } baseline: {
    let actions = handled.map(\.action)
    let tally = Tally()
    let store = plainCounter(tally, of: ObjectIdentifier.self)
    for kind in refused { store.use { [unwanted = ObjectIdentifier(type(of: kind.action))] in $1 != unwanted } }
    return tally.loop { store.dispatch(ObjectIdentifier(type(of: actions[$0 % 200]))) }
  }

  /// Ten middleware that see every action and pass it on.
  private static let chain = Workload(name: "chain", budgets: [.instructions(atMost: 8_000)], checksum: 11) {
    let tally = Tally()
    let store = Store(with: Counter(), reducer: Add<Void>.any, middleware: (0..<10).map { _ in Relay(tally: tally) })
    return tally.loop(keeping: Watcher(of: store, tally)) { _ in store.dispatch(action: Add<Void>()) }
  } baseline: {
    let tally = Tally()
    let store = plainCounter(tally, of: (any StoreAction).self)
    for _ in 0..<10 {
      store.use { _, _ in
        tally.count += 1
        return true
      }
    }
    return tally.loop { _ in store.dispatch(Add<Void>()) }
  }

  /// Adds 10,000 observers, each of which is given the state, then removes them by identity.
  private static let churn = Workload(
    name: "churn", budgets: [.baselineTimes(8)], operations: 10_000, checksum: 10_000
  ) {
    let store = Store(with: Counter())
    let tally = Tally()
    let watchers = (0..<10_000).map { _ in Watcher(tally) }
    return tally.loop { _ in
      for watcher in watchers { store.add(observer: watcher) }
      for watcher in watchers { store.remove(observer: watcher) }
    }
  } baseline: {
    let tally = Tally()
    let watchers = (0..<10_000).map { _ in Watcher(tally) }
    var observers: [ObjectIdentifier: @MainActor (Counter) -> Void] = [:]
    return tally.loop { _ in
      for watcher in watchers {
        let observer: @MainActor (Counter) -> Void = { watcher.didChange(state: $0, oldState: nil) }
        observers[ObjectIdentifier(watcher)] = observer
        observer(Counter())
      }
      for watcher in watchers { observers[ObjectIdentifier(watcher)] = nil }
    }
  }

  private static func plainCounter<Action>(_ tally: Tally, of _: Action.Type) -> PlainStore<Counter, Action> {
    let store = PlainStore<Counter, Action>(Counter()) { state, _ in state.count += 1 }
    let last = Last(0)
    store.observe { if last.changes(to: $0.count) { tally.count += 1 } }
    return store
  }

  private typealias Kind = (action: any StoreAction, reducer: AnyReducer<Counter>, middleware: any AnyMiddleware)

  // Every type is known at compile time, as an app's are and as the one in `dispatch` is. Types made by recursion
  // would have unspecialised reducers, and the ratio would measure those instead of the routing.
  private static let handled = hundredKinds(Bool.self) + hundredKinds(String.self)
  private static let refused = tenKinds(Float.self) + tenKinds(Double.self)

  private static func hundredKinds<Tag>(_: Tag.Type) -> [Kind] {
    Array(
      [
        tenKinds((Tag, Int).self), tenKinds((Tag, Int8).self), tenKinds((Tag, Int16).self),
        tenKinds((Tag, Int32).self), tenKinds((Tag, Int64).self), tenKinds((Tag, UInt).self),
        tenKinds((Tag, UInt8).self), tenKinds((Tag, UInt16).self), tenKinds((Tag, UInt32).self),
        tenKinds((Tag, UInt64).self),
      ].joined())
  }

  private static func tenKinds<Tag>(_: Tag.Type) -> [Kind] {
    [
      kind((Tag, Int).self), kind((Tag, Int8).self), kind((Tag, Int16).self), kind((Tag, Int32).self),
      kind((Tag, Int64).self), kind((Tag, UInt).self), kind((Tag, UInt8).self), kind((Tag, UInt16).self),
      kind((Tag, UInt32).self), kind((Tag, UInt64).self),
    ]
  }

  private static func kind<Tag>(_: Tag.Type) -> Kind { (Add<Tag>(), Add<Tag>.any, Refuse<Tag>()) }
}

private struct Counter {
  var count = 0
}

/// An action that is its own reducer.
private struct Add<Tag>: StoreAction, InPlaceReducer {
  var amount = 1

  static func reduce(into state: inout Counter, with action: Self) { state.count += action.amount }
}

private struct Refuse<Tag>: Middleware {
  func onNext(for state: Counter, action: Add<Tag>, interceptor: Interceptor<Add<Tag>, Counter>, dispatcher: Dispatcher)
  {}
}

private struct Relay: AnyMiddleware {
  let tally: Tally

  func onNext<State>(
    for state: State, action: any StoreAction, interceptor: Interceptor<any StoreAction, State>, dispatcher: Dispatcher
  ) {
    tally.count += 1
    interceptor.next()
  }
}

private final class Watcher: StateObserver {
  let tally: Tally

  init(_ tally: Tally) {
    self.tally = tally
  }

  convenience init(of store: Store<Counter>, _ tally: Tally) {
    self.init(tally)
    store.add(observer: self)
  }

  func didChange(state: Counter, oldState: Counter?) {
    if state.count != oldState?.count { tally.count += 1 }
  }
}
