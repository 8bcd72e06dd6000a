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
