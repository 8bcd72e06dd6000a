import Observation
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Payment {
  var amount: Double?
  var tips: [Double?] = [1]
}

private struct Line: Identifiable, Equatable {
  let id: Int
  var amount: Double?
}

@MainActor private func field(_ value: TwoWayValue<Double?>) -> TwoWayValue<String> {
  value.text(parse: { Double($0) }, format: { $0 == $0.rounded() ? "\(Int($0))" : "\($0)" })
}

@MainActor @Suite(.remvvm) struct TypingTests {
  @Test(arguments: ["model", "signal", "selection", "row"], [false, true])
  func aFieldThatIsMadeAnewKeepsWhatWasTyped(source: String, settles: Bool) async {
    let payment = Payment()
    let signal = ValueSignal<Double?>(nil)
    let store = Store(editable: Entities([Line(id: 0), Line(id: 1)]))
    func make(row id: Int = 0) -> TwoWayValue<Double?> {
      let edit: @MainActor (Double?) -> Void = { amount in store.edit { $0[id].amount = amount } }
      return switch source {
      case "model": TwoWayValue(payment, \.amount)
      case "signal": TwoWayValue(signal)
      case "selection": TwoWayValue(store.select(\.[id].amount), edit: edit)
      default: TwoWayValue(store.signal.select(id: id).select(\.!.amount), edit: edit)
      }
    }
    for key in "-1.05" {
      field(make()).value += String(key)
      #expect(field(make()).isValid == (key != "-"))
      if source == "row" { #expect(field(make(row: 1)).value == "") }
      if settles { await AppClock.current.settle() }
    }
    #expect(make().value == -1.05)
  }

  @Test func aScreenThatOpensAgainDoesNotShowWhatWasTypedInTheLast() async {
    let payment = Payment()
    var shown = Optional(field(TwoWayValue(payment, \.amount)))
    await AppClock.current.settle()
    shown?.value = "nonsense"
    shown = nil
    await AppClock.current.settle()
    #expect(field(TwoWayValue(payment, \.amount)).value == "")
  }

  @Test func fieldsFromOneLineThatReadTextDifferentlyAreNotMixedUp() {
    let number = ValueSignal(0)
    let fields = [16, 10].map { radix in
      TwoWayValue(number).text(parse: { Int($0, radix: radix) }, format: { String($0, radix: radix) })
    }
    fields[0].value = "010"
    #expect(fields.map(\.value) == ["010", "16"])
  }

  @Test func aFieldThatHasGoneNeverReadsItsModelAgain() async {
    let payment = Payment()
    field(TwoWayValue(payment, \.tips[0])).value = "2.50"
    #expect(payment.tips.removeLast() == 2.5)
    await AppClock.current.settle()
  }

  @Test func typedTextDoesNotKeepItsModel() async {
    await expectReleased {
      let payment = Payment()
      field(TwoWayValue(payment, \.amount)).value = "1."
      return payment
    }
  }
}
