import ReMVVM

struct Increment: StoreAction, Reducer {
  static func reduce(state: Int, with action: Increment) -> Int { state + 1 }
}

final class Label {
  var text = ""
}

@MainActor func ignoreAFailure(of name: PullSignal<String>, in lifetime: Lifetime) {
  name.subscribe(in: lifetime) { _ in }  // expected-error {{This signal can fail}}
  name.bind(to: Label(), \.text, in: lifetime)  // expected-error {{This signal can fail}}
  name.bind(to: ValueSignal(""), in: lifetime)  // expected-error {{This signal can fail}}
}

@MainActor func listAReducerByItsType() {
  _ = AnyReducer<Int>(with: [Increment.self])  // expected-error {{each as `SomeReducer.any`}}
}

struct Book: Identifiable, Equatable {
  let id: Int
  var name = ""
}

@MainActor func treatASelectionAsItsRows(_ books: CurrentValue<Entities<Book>>, _ list: CurrentValue<[Book]>) {
  _ = books.filter { $0.name.hasPrefix("A") }  // expected-error {{For rows, write `filterRows}}
  _ = list.filter { $0.name == "Emma" }  // expected-error {{For rows, write `filterRows}}
  _ = books.map { $0.name }  // expected-error {{For rows, write `mapRows}}
  // These are about the whole list, and compile.
  let _: StreamSignal<[Book]> = list.filter { !$0.isEmpty }
  let _: CurrentValue<Int> = books.map { $0.count }
}

@MainActor func vetoWithAPlainBool(_ router: Router<any Route>, hasChanges: Bool) {
  router.vetoDismissal(while: hasChanges)  // expected-error {{Pass a closure}}
  router.vetoDismissal(while: hasChanges) { proceed in proceed() }  // expected-error {{Pass a closure}}
  // These compile.
  router.vetoDismissal { hasChanges }
  // swift-format-ignore: OnlyOneTrailingClosureArgument
  router.vetoDismissal(while: { hasChanges }) { proceed in proceed() }
}

enum CounterAction: StoreAction {
  case reset
  case add(Int)
}

extension StoreAction where Self == Increment {
  static var increment: Increment { Increment() }
}

@MainActor func leaveOutAnActionsType(_ store: Store<Int>) async {
  store.dispatch(action: .reset)  // expected-error {{with its type, such as Counter.reset}}
  store.dispatcher.dispatch(action: .add(1))  // expected-error {{with its type}}
  await store.dispatcher.dispatchAndWait(action: .reset)  // expected-error {{with its type}}
  store.dispatch(action: 7)  // expected-error {{does not conform}}
  // These compile.
  store.dispatch(action: CounterAction.reset)
  store.dispatch(action: .increment)
}

@MainActor func sortByAKeyPath(_ books: CurrentValue<Entities<Book>>) {
  _ = books.sortRows(\.id)  // expected-error {{Write `sortRows(by: }}
  _ = books.sortRows(by: \.id)
}
