import Observation
import ReMVVM
import TestSupport
import Testing

@Observable private final class OtherModel {
  var count = 0
}

/// Reading is not subscribing.
@MainActor struct UnusedValueTests {
  let lifetime = Lifetime()
  let store = Store(editable: Model(rows: [Row(id: 1)]))
  let runs = Log<String>()

  /// Reads as a view does that then goes away, because something else that it read has changed.
  func readWithATrackerThatEnds(_ read: () -> Void) {
    let other = OtherModel()
    _ = Reader {
      read()
      _ = other.count
    }
    other.count += 1
  }

  func countedUser() -> CurrentValue<User> {
    store.signal.select { [runs] in
      runs.add("user")
      return $0.user
    }
  }

  @Test func aSelectionThatWasReadOnceCostsNoLaterAction() {
    let store = Store(editable: (part: Counted(), other: 0))
    let kept = store.select(\.part)
    _ = kept.value
    for number in 1...10 { store.edit { $0.other = number } }
    #expect(store.state.part.tally.comparisons == 0)
  }

  @Test(arguments: 0..<4) func aValueThatWasReadWithNoTrackerIsDeallocatedAtOnce(shape: Int) {
    weak var captured: Canary?
    do {
      let canary = Canary()
      captured = canary
      let rows = store.signal.select { model in withExtendedLifetime(canary) { model.rows } }
      switch shape {
      case 0: _ = rows.value
      case 1: _ = rows.select(\.count).value
      case 2: _ = rows.select(id: 1).value
      default: _ = rows.selectIDs().map(\.count).value
      }
    }
    #expect(captured == nil)
  }

  @Test func aValueWhoseTrackerHasEndedCostsNoLaterActionEvenIfItsInputNeverChanges() {
    let user = countedUser()
    readWithATrackerThatEnds { _ = user.select(\.name).select(\.count).value }
    for count in 1...10 { store.edit { $0.count = count } }
    #expect(runs.values == ["user"])
  }

  @Test func rowsWhoseTrackersHaveEndedCostNoLaterAction() {
    let rows = store.signal.select { [runs] in
      runs.add("rows")
      return $0.rows
    }
    readWithATrackerThatEnds { for id in 0..<500 { _ = rows.select(id: id).value } }
    store.edit { $0.count += 1 }
    #expect(runs.values == ["rows"])
  }

  @Test func oneLiveTrackerAmongEndedOnesIsStillInvalidated() {
    let user = countedUser()
    let reader = Reader { _ = user.select(\.age).value }
    readWithATrackerThatEnds { _ = user.select(\.name).value }
    store.edit { $0.count += 1 }
    #expect(!reader.isInvalidated)
    store.edit { $0.user.age += 1 }
    #expect(reader.isInvalidated)
  }

  @Test func aValueWhoseTrackerHasEndedIsDeallocatedEvenBesideOneThatIsInUse() {
    store.select(\.user).subscribe(in: lifetime) { _ in }
    weak var captured: Canary?
    readWithATrackerThatEnds {
      let canary = Canary()
      captured = canary
      _ = store.select(\.user).select { user in withExtendedLifetime(canary) { user.age } }.value
    }
    // Each action checks a few of the process's tracked values, and other tests have some too.
    for count in 0..<20_000 where captured != nil { store.edit { $0.count = count } }
    #expect(captured == nil)
  }

  @Test func anUntrackedReadDoesNotEndAnEarlierTracker() {
    let name = store.select(\.user.name)
    let reader = Reader { _ = name.value }
    _ = name.value
    store.edit { $0.user.name = "Grace" }
    #expect(reader.isInvalidated)
  }

  @Test func whatAClosureReadsCountsForAViewOnlyThroughItsResult() {
    let number = ValueSignal(0)
    let title = ValueSignal("a")
    let label = number.select { "\($0) \(title.value.count)" }
    number.value = 1
    let reader = Reader { #expect(label.value == "1 1") }
    title.value = "b"
    #expect(!reader.isInvalidated)
    title.value = "bc"
    #expect(reader.isInvalidated)
  }

  @Test func aSelectionReleasesItsKeyPathsArgumentsWhenItIsDeallocated() {
    final class Key: Hashable, Sendable {
      static func == (left: Key, right: Key) -> Bool { left === right }
      func hash(into hasher: inout Hasher) {}
    }
    let counts = ValueSignal<[Key: Int]>([:])
    weak var argument: Key?
    do {
      let key = Key()
      argument = key
      #expect(counts.select(\.[key]).value == nil)
    }
    #expect(argument == nil)
  }

  @Test func aTrackerThatNeverFiresIsReleasedWithWhatItRead() async {
    weak var reader: Reader?
    do {
      let number = ValueSignal(0)
      let doubled = number.map { $0 * 2 }
      number.value = 1
      let made = Reader { _ = doubled.value }
      reader = made
    }
    #expect(reader != nil)
    await nextTurn()
    #expect(reader == nil)
  }
}
