import ReMVVM

// Each name that the migration page marks must lead to its replacement.

// expected-error@+1 {{has been renamed to 'StateObserver'}}
typealias Subscriber = StoreSubscriber
// expected-error@+1 {{has been renamed to 'Dispatcher'}}
typealias ActionDispatcher = StoreActionDispatcher
// expected-error@+1 {{takes an `Interceptor<any StoreAction, State>`}}
typealias Next = AnyDispatcher<Int>
// expected-error@+1 {{Key paths replace it}}
typealias Mapper = StateMapper<Int>
// expected-error@+1 {{Write a `Middleware` whose `onNext` dispatches the new action}}
struct Converter: ConvertMiddleware {}

// expected-error@+2 {{does not conform to protocol 'Middleware'}}
// expected-error@+1 {{It replaces ReMVVM 1's `applyMiddleware`}}
struct OldMiddleware: Middleware {
  func applyMiddleware(for state: Int, action: Increment, dispatcher: Dispatcher) {
    dispatcher.next()  // expected-error {{Call `interceptor.next`}}
  }
}

@MainActor func useOldNames(store: Store<Int>, remvvm: ReMVVM<Never>, screen: AnyObject) {
  store.add(subscriber: screen)  // expected-error {{has been renamed to 'add(observer:)'}}
  store.remove(subscriber: screen)  // expected-error {{has been renamed to 'remove(observer:)'}}
  _ = Store(with: 0, reducer: Increment.self, stateMappers: [])  // expected-error {{Key paths replace `StateMapper`}}
  Increment.compose(with: Increment.self)  // expected-error {{Combine reducers with `AnyReducer(with:}}
  ReMVVM.Config.initialize(with: store)  // expected-error {{Call `ReMVVM.initialize(with:)`}}
  let _: Int? = remvvm.viewModel(for: nil, for: "key")  // expected-error {{has been renamed to 'viewModel(for:key:)'}}
}
