import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct TwoWayValueTests {
  let lifetime = Lifetime()
  let model = ValueSignal("A")
  let typed = PushSignal<String>()
  let shown = Log<String>()

  /// Rejects digits, and makes the rest upper case.
  private var strict: TwoWayValue<String> {
    TwoWayValue(model) { if !$0.contains(where: \.isNumber) { model.value = $0.uppercased() } }
  }

  @Test func readsBackSynchronouslyAndSkipsWritesThatChangeNothing() {
    let field = TwoWayValue(model)
    let changes = SignalRecorder(model)
    field.value = "B"
    #expect(field.value == "B")
    field.value = "B"
    #expect(changes.values == ["A", "B"])
  }

  @Test(arguments: [("B", true), ("b", true), ("a", true), ("1", true), ("A", false)])
  func readersAreInvalidatedByEveryEditEvenARejectedOne(edit: String, isInvalidated: Bool) {
    let field = strict
    withObservationTracking {
      _ = field.value
    } onChange: { [shown] in
      MainActor.assumeIsolated { shown.add("") }
    }
    field.value = edit
    #expect(shown.values.count == (isInvalidated ? 1 : 0))
  }

  @Test func neverEchoesEqualText() {
    defer { lifetime.end() }
    strict.bind(edits: typed, in: lifetime, show: shown.add)
    typed.send("AB")
    model.value = "AB"
    model.value = "C"
    #expect(shown.values == ["A", "C"])
  }

  @Test func refreshesAfterARejectedOrRewrittenEdit() {
    defer { lifetime.end() }
    strict.bind(edits: typed, in: lifetime, show: shown.add)
    typed.send("A1")
    typed.send("Ab")
    #expect(shown.values == ["A", "A", "AB"])
    #expect(model.value == "AB")
  }

  @Test func whatAControlReportsWhileBeingSetIsNoEdit() {
    defer { lifetime.end() }
    TwoWayValue(model).bind(edits: typed, in: lifetime) { text in
      typed.send("")
      typed.send(text)
    }
    let changes = SignalRecorder(model)
    model.value = "B"
    #expect(changes.values == ["A", "B"])
  }

  @Test func aLateEchoDoesNotUndoANewerChange() {
    defer { lifetime.end() }
    let control = ValueSignal("")
    TwoWayValue(model).bind(edits: control, in: lifetime) { control.value = $0 }
    model.subscribe(in: lifetime) { if $0 == "B" { model.value = "C" } }
    model.value = "B"
    #expect(model.value == "C" && control.value == "C")
  }

  @Test func twoControlsFollowEachOtherUntilTheLifetimeEnds() {
    let field = TwoWayValue(model)
    field.bind(edits: typed, in: lifetime) { _ in }
    field.bind(edits: PushSignal(), in: lifetime, show: shown.add)
    typed.send("B")
    lifetime.end()
    typed.send("C")
    #expect(shown.values == ["A", "B"])
    #expect(model.value == "B")
  }
}
