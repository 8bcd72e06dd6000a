import ReMVVM
import TestSupport
import Testing

@MainActor struct ObservationTests {
  let store = Store(editable: Model())

  @Test func aSelectionInvalidatesOnlyItsOwnReaders() {
    let name = Reader { _ = store.select(\.user).select(\.name).value }
    let age = Reader { _ = store.select(\.user).select(\.age).value }
    let state = Reader { _ = store.state }
    store.edit { $0.user.age += 1 }
    #expect([name, age, state].map(\.isInvalidated) == [false, true, true])
    store.edit { $0.user.name = "Grace" }
    #expect(name.isInvalidated)
  }

  @Test func aValueSignalAndItsMapInvalidateTheirReadersEachTime() {
    let number = ValueSignal(0)
    let doubled = number.map { $0 * 2 }
    for next in 1...3 {
      let readers = [Reader { _ = number.value }, Reader { _ = doubled.value }]
      number.value = next
      #expect(readers.map(\.isInvalidated) == [true, true])
    }
  }

  @Test func aDerivedValueThatIsKeptInvalidatesOnlyWhenItsResultChanged() {
    let isMany = store.select(\.count).map { $0 * 2 }.select { $0 > 10 }.select(\.description)
    let reader = Reader { _ = isMany.value }
    store.edit { $0.count = 5 }
    #expect(!reader.isInvalidated)
    store.edit { $0.count = 6 }
    #expect(reader.isInvalidated)
    #expect(isMany.value == "true")
  }

  @Test(arguments: 0..<3) func whatAViewDerivesAsItIsDrawnIsFreedAtTheNextChange(shape: Int) {
    weak var captured: Canary?
    let reader = Reader {
      let canary = Canary()
      captured = canary
      let rows: @MainActor (Model) -> Entities<Row> = { model in withExtendedLifetime(canary) { model.rows } }
      switch shape {
      case 0: _ = store.signal.select(rows).value
      case 1: _ = store.signal.map(rows).select(\.count).value
      default: _ = store.signal.select(rows).select(id: 1).value
      }
    }
    #expect(captured != nil)
    store.edit { $0.count += 1 }
    #expect(captured == nil)
    #expect(reader.isInvalidated)
  }

  @Test func nothingLeaksAfterObservationReads() async {
    weak var held: Canary?
    do {
      let store = Store(editable: Model(rows: [Row(id: 1)], canary: Canary()))
      let other = ValueSignal(0)
      held = store.state.canary
      _ = store.select(\.user).select(\.name).value
      _ = [store.select(\.rows).select(id: 1), store.select(\.rows).select(id: 1)].map(\.value)
      _ = combineLatest(store.select(\.count), other, CurrentValue.constant(1)).select { $0 + $1 + $2 }.value
    }
    await nextTurn()
    #expect(held == nil)
  }

  @Test func aSelectionOutlivesItsStoreWithItsLastValueAndLeaksNothing() async {
    weak var held: Canary?
    var whole: CurrentValue<Model>?
    do {
      let store = Store(editable: Model(rows: [Row(id: 1)], canary: Canary()))
      held = store.state.canary
      whole = store.signal
      store.edit { $0.user.name = "Grace" }
    }
    await nextTurn()
    #expect(whole?.select(\.user).select(\.name).value == "Grace")
    #expect(whole?.select(\.rows).select(id: 1).select(\.?.likes).value == 0)
    whole = nil
    #expect(held == nil)
  }

  @Test func anEndedSubscriptionFreesItsClosuresAtOnce() {
    let lifetime = Lifetime()
    weak var captured: Canary?
    do {
      let canary = Canary()
      captured = canary
      store.signal.select { model in withExtendedLifetime(canary) { model.count } }
        .subscribe(in: lifetime) { _ in withExtendedLifetime(canary) {} }
    }
    #expect(captured != nil)
    lifetime.end()
    #expect(captured == nil)
  }
}
