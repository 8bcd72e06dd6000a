import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Form {
  var first = ""
  var second = ""
  var usesFirst = true
  var tags: [String] = []
  var count = 0 {
    willSet { onWillSet() }
  }
  @ObservationIgnored var onWillSet: () -> Void = {}
}

@MainActor @Suite(.remvvm) struct ObservingTests {
  private let form = Form()
  let lifetime = Lifetime()

  func settle() async {
    await lifetime.clock.settle()
  }

  @Test func aReadStraightAfterAnEditSeesIt() {
    let both = CurrentValue(observing: { form.first + form.tags.joined() })
    let length = both.select { $0.count }
    #expect(length.value == 0)
    form.first = "a"
    #expect(both.value == "a" && length.value == 1)
    form.tags.append("bc")
    #expect(length.value == 3 && both.value == "abc")
  }

  @Test func theClosureRunsOnlyForAReadAfterAChange() async {
    let runs = Log<Void>()
    let first = CurrentValue(observing: {
      runs.add(())
      return form.first
    })
    form.second = "other"
    #expect(first.value == "" && runs.values.count == 1)
    for text in ["a", "b", "c"] { form.first = text }
    await settle()
    #expect(runs.values.count == 1)
    #expect(first.value == "c" && first.value == "c" && runs.values.count == 2)
  }

  @Test func subscribersAreGivenTheEditsOfOneTurnTogether() async {
    defer { lifetime.end() }
    let log = CurrentValue(observing: { (form.first, form.second) }).map { $0 + $1 }.record(in: lifetime)
    form.first = "a"
    form.second = "b"
    #expect(log.values == [""])
    await settle()
    form.first = "c"
    await settle()
    #expect(log.values == ["", "ab", "cb"])
  }

  @Test func anEqualResultNotifiesNobody() async {
    defer { lifetime.end() }
    let log = CurrentValue(observing: { form.first.isEmpty }).record(in: lifetime)
    for text in ["a", "ab", ""] {
      form.first = text
      await settle()
    }
    #expect(log.values == [true, false, true])
  }

  @Test func itFollowsWhatTheLatestRunHasRead() async {
    defer { lifetime.end() }
    let other = ValueSignal("x")
    let runs = Log<Void>()
    let log = CurrentValue(observing: {
      runs.add(())
      return form.usesFirst ? form.first + other.value : form.second
    }).record(in: lifetime)
    form.usesFirst = false
    await settle()
    form.first = "unread"
    other.value = "y"
    await settle()
    #expect(runs.values.count == 2)
    form.second = "b"
    await settle()
    form.usesFirst = true
    await settle()
    other.value = "z"
    #expect(log.values == ["x", "", "b", "unready", "unreadz"])
  }

  @Test(arguments: [true, false], ["selection", "inline", "nested", "property"])
  func aGuardedValueIsNotComputedOnceItsGuardFails(isSubscribed: Bool, kind: String) async {
    defer { lifetime.end() }
    let store = Store(editable: [1])
    let first = store.select(\.[0])
    let nested = CurrentValue(observing: { store.state[0] })
    let guarded = CurrentValue<Int?>(observing: {
      // The guard is made anew each time, and so is attached after what it guards.
      guard kind == "property" ? form.usesFirst : !store.signal.map(\.isEmpty).value else { return nil }
      return kind == "inline" ? store.signal.map { $0[0] }.value : kind == "nested" ? nested.value : first.value
    })
    let log = isSubscribed ? guarded.record(in: lifetime) : nil
    store.edit { $0 = [2] }
    #expect(guarded.value == 2)
    form.usesFirst = false
    store.edit { $0 = [] }
    #expect(guarded.value == nil)
    await settle()
    #expect(log == nil || log?.values == [1, 2, nil])
  }

  @Test func theClosureRunsOnceForAChangeThatReachesItByTwoPaths() {
    let source = ValueSignal(0)
    let unrelated = ValueSignal(0)
    let runs = Log<Void>()
    let doubled = source.map { $0 * 2 }
    let pair = CurrentValue(observing: { (source.value, doubled.value, runs.add(())) })
    let log = pair.record(in: lifetime)
    let _ = unrelated.map { $0 }.record(in: lifetime)
    source.value = 1
    unrelated.value = 1
    #expect(pair.value.1 == 2 && runs.values.count == 2 && log.values.count == 2)
  }

  @Test func aNewInputThatIsStillBeingComputedIsWaitedFor() {
    let source = ValueSignal(0)
    let usesIt = ValueSignal(false)
    let doubled = source.map { number in
      if number > 0 { usesIt.value = true }
      return number * 2
    }
    let log = CurrentValue(observing: { usesIt.value ? doubled.value : -1 }).record(in: lifetime)
    _ = doubled.record(in: lifetime)
    source.value = 1
    #expect(log.values == [-1, 2])
  }

  @Test func aReadCallsNoSubscriberEvenIfItChangesWhatIsFollowed() async {
    defer { lifetime.end() }
    let other = ValueSignal(5)
    let outer = CurrentValue(observing: { CurrentValue(observing: { form.usesFirst }).value ? 0 : other.value })
    let inner = CurrentValue(observing: { form.usesFirst })
    let temporary = CurrentValue(observing: { inner.map { $0 }.value ? 0 : other.value })
    let logs = [outer, temporary].map { $0.record(in: lifetime) }
    form.usesFirst = false
    #expect(outer.value == 5 && temporary.value == 5 && logs.map(\.values) == [[0], [0]])
    await settle()
    #expect(logs.map(\.values) == [[0, 5], [0, 5]])
  }

  @Test func aSignalThatIsSetDuringACommitDoesNotDeliverThatCommitEarly() {
    let store = Store(editable: 0)
    let step = ValueSignal(0)
    let log = CurrentValue(observing: { [step.value, store.state] }).record(in: lifetime)
    store.edit {
      step.value = 1
      $0 = 1
    }
    #expect(log.values == [[0, 0], [1, 1]])
  }

  @Test func aViewThatHasReadItRetainsNothingAndIsNotInvalidatedByItsRelease() {
    let other = ValueSignal(0)
    weak var captured: Canary?
    var kept: CurrentValue<Int>?
    let reader = Reader {
      let canary = Canary()
      captured = canary
      kept = CurrentValue(observing: { withExtendedLifetime(canary) { form.count + other.value } })
      _ = kept?.value
    }
    kept = nil
    #expect(captured == nil && !reader.isInvalidated)
    form.count = 1
    #expect(reader.isInvalidated)
  }

  @Test func aCurrentValueThatItReadsIsNeverMixedWithIt() {
    defer { lifetime.end() }
    let store = Store(editable: Model())
    let doubled = CurrentValue(observing: { store.select(\.count).value * 2 + form.count })
    let log = combineLatest(store.select(\.count), doubled).map { [$0, $1] }.record(in: lifetime)
    store.edit { $0.count = 1 }
    store.edit { $0.count = 2 }
    #expect(log.values == [[0, 0], [1, 2], [2, 4]])
  }

  @Test func aReadDuringACommitDoesNotCostSubscribersTheChange() {
    let store = Store(editable: Model())
    let count = CurrentValue(observing: { store.signal.map { $0.count }.value })
    let log = count.record(in: lifetime)
    store.trace(in: lifetime) { _, state in #expect(count.value == state.count) }
    store.edit { $0.count = 1 }
    store.edit { $0.count = 2 }
    #expect(log.values == [0, 1, 2])
  }

  @Test func aReadFromInsideTheEditDoesNotLeaveItStale() async {
    defer { lifetime.end() }
    let count = CurrentValue(observing: { form.count })
    let unsubscribed = CurrentValue(observing: { form.count })
    let log = count.record(in: lifetime)
    form.onWillSet = { _ = (count.value, unsubscribed.value) }
    form.count = 1
    form.onWillSet = {}
    await settle()
    #expect(log.values == [0, 1] && unsubscribed.value == 1)
  }

  @Test func aViewIsInvalidatedAtOnce() {
    let first = CurrentValue(observing: { form.first })
    let readers = [Reader { _ = first.value }, Reader { _ = first.map { $0.count }.value }]
    form.second = "other"
    #expect(!readers.contains { $0.isInvalidated })
    form.first = "a"
    #expect(readers.allSatisfy { $0.isInvalidated })
    let next = Reader { _ = first.value }
    form.first = "b"
    #expect(next.isInvalidated)
  }

  @Test func aViewIsInvalidatedByACurrentValueThatItReads() {
    let other = ValueSignal(0)
    let sum = CurrentValue(observing: { other.value + form.count })
    let reader = Reader { _ = sum.value }
    other.value = 1
    #expect(reader.isInvalidated && sum.value == 1)
  }

  @Test func settlingWaitsForEditsThatFollowFromEdits() async {
    defer { lifetime.end() }
    let forms = (0..<200).map { _ in Form() }
    for (form, next) in zip(forms, forms.dropFirst()) {
      CurrentValue(observing: { form.count }).bind(to: next, \.count, in: lifetime)
    }
    forms[0].count = 7
    await settle()
    #expect(forms.last?.count == 7)
  }

  @Test func aDebounceStartsAtTheTimeOfTheEdit() async {
    let recorder = SignalRecorder(CurrentValue(observing: { form.first }).skip(1).debounce(for: .seconds(2)))
    for text in ["s", "sw"] {
      form.first = text
      await ManualClock.ofTest().advance(by: .seconds(1))
    }
    await ManualClock.ofTest().advance(by: .seconds(9))
    #expect(recorder.timeline == [.at(.seconds(3), "sw")])
  }

  @Test func anEndlessLoopOfEditsIsCutAndLaterEditsStillArrive() async {
    defer { lifetime.end() }
    let isLooping = ValueSignal(true)
    let last = ValueSignal(0)
    let reports = await misuse {
      CurrentValue(observing: { form.count }).subscribe(in: lifetime) { count in
        last.value = count
        if isLooping.value { form.count += 1 }
      }
      await settle()
    }
    #expect(reports.count == 1 && reports[0].problem.contains("keeps editing"))
    isLooping.value = false
    form.count = -1
    await settle()
    #expect(last.value == -1)
  }

  @Test func aValueThatReadsItselfIsReportedAndDoesNotHang() {
    let start = ValueSignal(0)
    let own = Log<CurrentValue<Int>>()
    let total = CurrentValue(observing: { start.value + (own.values.first?.value ?? 0) })
    own.add(total.map { $0 })
    start.value = 1
    let reports = misuse { #expect(total.value == 1) }
    #expect(reports.count == 1 && reports[0].problem.contains("reads itself"))
    own.values = []
  }

  @Test func anEditFromAnotherThreadArrivesOnALaterTurn() async {
    /// Reports its one edit after making it, so that the test has no race.
    final class Download: Observable, Sendable {
      let registrar = ObservationRegistrar()
      @MainActor var isDone = false
    }
    let download = Download()
    let log = CurrentValue(observing: {
      download.registrar.access(download, keyPath: \.registrar)
      return download.isDone
    }).record(in: lifetime)
    download.isDone = true
    await Task.detached { download.registrar.withMutation(of: download, keyPath: \.registrar) {} }.value
    await settle()
    #expect(log.values == [false, true])
  }

  @Test(arguments: ["read", "edited", "subscribed"])
  func anUnusedValueRetainsNothing(use: String) {
    let other = ValueSignal(0)
    let subscription = lifetime.child()
    weak var captured: Form?
    do {
      let own = Form()
      captured = own
      let sum = CurrentValue(observing: { own.count + form.count + other.value })
      if use == "subscribed" { sum.subscribe(in: subscription) { _ in } }
      if use != "read" { form.count += 1 }
    }
    #expect((captured != nil) == (use == "subscribed"))
    subscription.end()
    #expect(captured == nil)
  }

  @Test func noTrackerIsLeftInAModelThatNeverChanges() {
    /// A tracker retains the key path that was accessed, and that retains its argument.
    final class Settings: Observable {
      final class Key: Equatable, Hashable, Sendable {
        static func == (left: Key, right: Key) -> Bool { left === right }
        func hash(into hasher: inout Hasher) {}
      }
      let registrar = ObservationRegistrar()
      subscript(key: Key) -> Int { 0 }
    }
    let settings = Settings()
    let other = ValueSignal(0)
    let keys = Log<() -> Settings.Key?>()
    CurrentValue(observing: {
      let key = Settings.Key()
      keys.add { [weak key] in key }
      settings.registrar.access(settings, keyPath: \.[key])
      return other.value
    }).subscribe(in: lifetime) { _ in }
    for number in 1...5 { other.value = number }
    #expect(keys.values.map { $0() != nil } == [false, false, false, false, false, true])
    lifetime.end()
    #expect(keys.values.allSatisfy { $0() == nil })
  }
}
