import ReMVVM

/// A place that app code is called from. A store must do the same from all of them.
package enum Caller: CaseIterable, Sendable {
  case topLevel
  case firstDelivery
  case subscriber
  case selectionSubscriber
  case observer
  case completion
  case binding
  case mapClosure
  case viewModelInit
  case screenInit
  case viewModelDeinit
  case onEnd

  /// Calls `body` once from this place. Any store that this needs is not the one under test.
  @MainActor package func call(_ body: @MainActor () -> Void) {
    withoutActuallyEscaping(body) { body in
      let once = Once(body)
      let lifetime = Lifetime()
      trigger(once, in: lifetime)
      lifetime.end()
      precondition(once.body.take() == nil, "\(self) made no call.")
    }
  }

  @MainActor private func trigger(_ once: Once, in lifetime: Lifetime) {
    let signal = ValueSignal(0)
    let store = Store(with: 0, reducer: Step.any, middleware: self == .completion ? [Completion(once: once)] : [])
    switch self {
    case .topLevel:
      once.call()
    case .firstDelivery:
      signal.subscribe(in: lifetime) { _ in once.call() }
    case .subscriber:
      signal.subscribe(in: lifetime) { if $0 == 1 { once.call() } }
    case .selectionSubscriber:
      store.select(\.self).subscribe(in: lifetime) { if $0 == 1 { once.call() } }
    case .observer:
      store.add(observer: once)
    case .completion:
      break
    case .binding:
      signal.skip(1).map { _ in Step() }.bind(to: Dispatcher { _ in once.call() }, in: lifetime)
    case .mapClosure:
      signal.map { if $0 == 1 { once.call() } }.subscribe(in: lifetime) {}
    case .viewModelInit:
      let factory = CompositeViewModelFactory()
      factory.add { _ in Subscribing(once) }
      let _: Subscribing? = ViewModelProvider(with: store).viewModel(for: ViewModelStore(factory: factory))
    case .screenInit:
      let routes = Routes()
      routes.screen(Page.self) { if $0.route.number == 1 { once.call() } }
      let navigator = Navigator(store: store, routes: routes, showing: .stack(Page(number: 0)))
      navigator.top.router.push(Page(number: 1))
    case .viewModelDeinit:
      signal.map { $0 == 0 ? OnDeinit(once.call) : nil }.subscribe(in: lifetime) { _ in }
    case .onEnd:
      store.dispatcher.during(\Int.self).lifetime.onEnd(once.call)
    }
    signal.value = 1
    store.dispatch(action: Step())
  }
}

/// Calls a closure when it is deallocated, which must be on the main actor.
package final class OnDeinit: Sendable {
  private let action: @MainActor () -> Void

  package init(_ action: @escaping @MainActor () -> Void) {
    self.action = action
  }

  deinit {
    MainActor.assumeIsolated(action)
  }
}

private final class Once: StateObserver {
  var body: (@MainActor () -> Void)?

  init(_ body: @escaping @MainActor () -> Void) {
    self.body = body
  }

  func call() {
    let body = body.take()
    body?()
  }

  func didChange(state: Int, oldState: Int?) {
    if state == 1 { call() }
  }
}

private struct Step: StoreAction, InPlaceReducer {
  static func reduce(into state: inout Int, with action: Step) { state += 1 }
}

private struct Page: Route {
  let number: Int
}

private struct Completion: Middleware {
  let once: Once

  func onNext(for state: Int, action: Step, interceptor: Interceptor<Step, Int>, dispatcher: Dispatcher) {
    interceptor.next { _ in once.call() }
  }
}

/// A view model that acts on the first value of a subscription, as many do.
@MainActor private struct Subscribing {
  init(_ once: Once) {
    let lifetime = Lifetime()
    ValueSignal(0).subscribe(in: lifetime) { _ in once.call() }
    lifetime.end()
  }
}
