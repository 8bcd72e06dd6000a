import ReMVVM
import TestSupport
import Testing

@MainActor struct SelectionTests {
  let lifetime = Lifetime()
  let store = Store(editable: Model())

  @Test func aSelectionNotifiesOnlyWhenItsValueChanged() {
    let names = store.select(\.user.name).record(in: lifetime)
    store.edit { $0.count += 1 }
    store.edit { $0.user.age += 1 }
    store.edit { $0.user.name = "Grace" }
    store.edit { $0.user.name = "Grace" }
    #expect(names.values == ["Ada", "Grace"])
  }

  @Test func keyPathsMayGoThroughComputedPropertiesOptionalsAndSubscripts() {
    let users = ValueSignal<[Int: User]>([:])
    let lengths = users.select(\.[1]?.name.count).record(in: lifetime)
    users.value[2] = User()
    users.value[1] = User()
    users.value[1]?.name = "Bob"
    #expect(lengths.values == [nil, 3])
  }

  @Test func theWholeStateAndAMapNotifyAfterEveryChange() {
    let counts = store.signal.map(\.count).record(in: lifetime)
    store.edit { $0.user.age += 1 }
    #expect(counts.values == [0, 0])
  }

  @Test func selectionsOfAnUnchangedSelectionAreSkipped() {
    var runs = 0
    let names = store.select(\.user).select { user in
      runs += 1
      return user.name
    }
    let log = names.record(in: lifetime)
    for _ in 0..<10 { store.edit { $0.count += 1 } }
    #expect(names.value == "Ada")
    #expect(runs == 1)
    store.edit { $0.user.name = "Grace" }
    #expect(log.values == ["Ada", "Grace"])
    #expect(runs == 2)
  }

  @Test func equalSelectionsShareTheirWork() {
    let store = Store(editable: (part: Counted(), other: 0))
    let logs = (0..<50).map { _ in store.select(\.part).record(in: lifetime) }
    store.edit { $0.part.number = 1 }
    #expect(store.state.part.tally.comparisons == 1)
    #expect(logs.allSatisfy { $0.values.map(\.number) == [0, 1] })
  }

  @Test func unusedSelectionsCostNothing() {
    let store = Store(editable: (part: Counted(), other: 0))
    let held = store.select(\.part)
    let visit = lifetime.child()
    held.subscribe(in: visit) { _ in }
    visit.end()
    for number in 1...10 { store.edit { $0.part.number = number } }
    #expect(store.state.part.tally.comparisons == 0)
    #expect(held.value.number == 10)
  }

  @Test func aDerivedValueIsWorkedOutOnceForEachChangeOfItsInputs() {
    var runs = 0
    let total = combineLatest(store.select(\.count), store.select(\.user.age)).select { count, age in
      runs += 1
      return count + age
    }
    store.edit { $0.user.name = "Grace" }
    #expect([total.value, total.value, runs] == [36, 36, 1])
    store.edit {
      $0.count = 1
      $0.user.age = 40
    }
    #expect([total.value, total.value, runs] == [41, 41, 2])
  }

  @Test func aDiamondNeverShowsAMixedPair() {
    let number = ValueSignal(1)
    let far = number.map { $0 * 10 }.map { $0 * 10 }
    let pairs = combineLatest(number, far, number).map { [$0, $1, $2] }.record(in: lifetime)
    number.value = 2
    #expect(pairs.values == [[1, 100, 1], [2, 200, 2]])
  }

  @Test func aSubscriberReadsOtherSelectionsAsTheyAreNow() {
    let age = store.select(\.user.age)
    let ages = Log<Int>()
    store.select(\.count).subscribe(in: lifetime) { _ in ages.add(age.value) }
    store.edit {
      $0.count = 1
      $0.user.age = 37
    }
    #expect(ages.values == [36, 37])
  }

  @Test func aSetDuringADeliveryReadsBackAtOnceAndIsDeliveredInTurn() {
    let number = ValueSignal(0)
    let doubled = number.map { $0 * 2 }
    var readBack: [Int] = []
    number.subscribe(in: lifetime) {
      guard (1...2).contains($0) else { return }
      number.value = $0 + 1
      readBack.append(doubled.value)
    }
    let log = doubled.record(in: lifetime)
    number.value = 1
    #expect(readBack == [4, 6])
    #expect(log.values == [0, 2, 4, 6])
  }

  @Test func reentrantSetsKeepTheStackFlat() {
    let number = ValueSignal(0)
    let depth = StackGauge.depth { gauge in
      number.subscribe(in: lifetime) {
        gauge.measure()
        if $0 < 10_000 { number.value = $0 + 1 }
      }
    }
    #expect(number.value == 10_000)
    #expect(depth < 32 * 1024)
  }

  @Test func aSubscriberThatArrivesDuringADeliveryIsNotGivenOlderValues() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    let late = Log<Int>()
    number.subscribe(in: lifetime) {
      guard $0 == 1 else { return }
      number.value = 2
      number.value = 3
      number.subscribe(in: lifetime, late.add)
    }
    number.value = 1
    #expect(late.values == [3])
  }

  @Test func anEndedSubscriptionIsNotGivenAChangeThatWasQueued() {
    let visit = lifetime.child()
    store.select(\.count).subscribe(in: lifetime) { if $0 == 1 { visit.end() } }
    let log = store.select(\.count).record(in: visit)
    store.edit { $0.count = 1 }
    #expect(log.values == [0])
    #expect(store.select(\.count).record(in: visit).values.isEmpty)
  }

  @Test func aSelectionIsAlsoAStream() {
    let odd = store.select(\.count).filter { $0 % 2 == 1 }
    let log = Log<Int>()
    odd.subscribe(in: lifetime, log.add)
    for count in 1...3 { store.edit { $0.count = count } }
    #expect(log.values == [1, 3])
  }

  @Test func aConstantCombinesWithValuesThatChange() {
    let sums = combineLatest(CurrentValue.constant(10), store.select(\.count)).map(+).record(in: lifetime)
    store.edit { $0.count = 1 }
    #expect(sums.values == [10, 11])
  }

  @Test func selectionsByManyKeyPathsAreSharedForAsLongAsTheyAreUsed() {
    let list = ValueSignal((0..<100).map { _ in Counted() })
    let first = list.select(\.[0]).record(in: lifetime)
    for index in 1..<100 { _ = list.select(\.[index]) }
    let second = list.select(\.[0]).record(in: lifetime)
    list.value[0].number = 1
    #expect(list.value[0].tally.comparisons == 1)
    #expect([first.values.count, second.values.count] == [2, 2])
  }
}
