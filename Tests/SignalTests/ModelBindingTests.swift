import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Payment {
  var note = ""
  var amount = 0.0
  /// Never above 100.
  var tip: Double {
    get { amount }
    set { amount = min(newValue, 100) }
  }
  @ObservationIgnored lazy var amountText = TwoWayValue(self, \.amount).number
}

extension TwoWayValue<Double> {
  fileprivate var number: TwoWayValue<String> { text(parse: { Double($0) }, format: { "\($0)" }) }
}

/// A text field that notes each time that its text is set from outside.
@MainActor private final class Field {
  private(set) var text = ""
  private(set) var shown: [String] = []
  private let edits = PushSignal<String>()

  init(_ value: TwoWayValue<String>, in lifetime: Lifetime) {
    value.bind(edits: edits, in: lifetime) { [self] in
      text = $0
      shown.append($0)
    }
  }

  func replace(with new: String) {
    text = new
    edits.send(new)
  }

  /// Clears it, and then appends each key to whatever it shows by then.
  func retype(_ keys: String) {
    replace(with: "")
    for key in keys { replace(with: text + String(key)) }
  }
}

@MainActor @Suite(.remvvm) struct ModelBindingTests {
  private let payment = Payment()
  let lifetime = Lifetime()

  @Test func aPropertyOfAModelBindsBothWays() async {
    let field = Field(TwoWayValue(payment, \.note), in: lifetime)
    field.retype("Tea")
    #expect(payment.note == "Tea")
    await lifetime.clock.settle()
    payment.note = "Milk"
    await lifetime.clock.settle()
    #expect(field.shown == ["", "Milk"])
  }

  @Test func aModelThatStoresItsOwnTwoWayValueIsFreed() async {
    var text: TwoWayValue<String>?
    await expectReleased {
      let payment = Payment()
      Field(payment.amountText, in: lifetime).retype("2.5")
      text = payment.amountText
      return payment
    }
    #expect(text?.value == "2.5")
  }

  @Test(arguments: ["1.05", "-0.50", "1e3", "007", ".5", "10.", "1.10000"])
  func halfTypedTextIsLeftAlone(keys: String) async {
    let signal = ValueSignal(0.0)
    let store = MockStateSubject(state: 0.0)
    let values = [
      TwoWayValue(signal), TwoWayValue(store.any.signal) { store.state = $0 }, TwoWayValue(payment, \.amount),
    ]
    for value in values {
      let text = value.number
      let field = Field(text, in: lifetime)
      field.retype(keys)
      await lifetime.clock.settle()
      #expect(value.value == Double(keys) && text.isValid && text.value == keys && field.shown == ["0.0"])
    }
  }

  @Test func textThatDoesNotParseIsInvalidAndLeavesTheModelAlone() {
    let text = payment.amountText
    let validity = SignalRecorder(CurrentValue(observing: { text.isValid }))
    text.value = "2"
    text.value = "2x"
    #expect(payment.amount == 2 && text.value == "2x" && !text.isValid)
    text.value = "23"
    #expect(payment.amount == 23 && validity.values == [true, false, true])
  }

  @Test(arguments: ["0.", "nonsense"])
  func aChangeOfTheModelReplacesTheTextPermanently(keys: String) async {
    let field = Field(payment.amountText, in: lifetime)
    field.retype(keys)
    for amount in [5.0, 0] {
      payment.amount = amount
      await lifetime.clock.settle()
      #expect(field.text == "\(amount)" && payment.amountText.isValid)
    }
  }

  @Test func aChangeThatIsUndoneReplacesTheTextEvenIfNobodyReadsIt() async {
    payment.amountText.value = "x"
    for amount in [4.0, 0] {
      payment.amount = amount
      await lifetime.clock.settle()
    }
    #expect(payment.amountText.value == "0.0" && payment.amountText.isValid)
  }

  @Test func newTextIsNeverSeenBesideTheOldValue() {
    for value in [TwoWayValue(payment, \.amount), TwoWayValue(ValueSignal(0.0))] {
      let text = value.number
      let seen = SignalRecorder(CurrentValue(observing: { "\(text.value) \(text.isValid) \(value.value)" }))
      for keys in ["5", "", "7"] { text.value = keys }
      #expect(seen.values == ["0.0 true 0.0", "5 true 5.0", " false 5.0", "7 true 7.0"])
    }
  }

  @Test func blankTextStandsForNilAndOtherTextHasToParse() {
    let guests = ValueSignal<Int?>(4)
    let text = TwoWayValue(guests).text(parse: { Int($0) }, format: { "\($0)" })
    #expect(text.value == "4")
    for (keys, expected, isValid) in [
      ("3x", 4, false), ("", nil, true), ("x", nil, false), ("03", 3, true), (" ", nil, true),
    ] {
      text.value = keys
      #expect(guests.value == expected && text.isValid == isValid && text.value == keys)
    }
    text.reformat()
    #expect(text.value == "")
  }

  @Test func textIsFreedWithItsClosures() async {
    let amount = ValueSignal(0.0)
    await expectReleased {
      let canary = Canary()
      TwoWayValue(amount).text(parse: { Double($0) }, format: { "\($0) \(canary)" }).value = "1."
      return canary
    }
  }

  @Test func theModelHasTheLastWordOnTextThatParses() {
    let field = Field(TwoWayValue(payment, \.tip).number, in: lifetime)
    field.retype("250")
    #expect(field.text == "100.0")
    field.replace(with: "1000")
    #expect(field.text == "100.0" && payment.tip == 100)
  }

  @Test(arguments: ["3.", "3..."])
  func reformattingDiscardsWhatWasTyped(keys: String) {
    let field = Field(payment.amountText, in: lifetime)
    field.retype(keys)
    payment.amountText.reformat()
    #expect(field.text == "3.0" && payment.amountText.isValid)
  }

  @Test func aNumberCanBeTypedOverANaN() {
    payment.amount = .nan
    let field = Field(payment.amountText, in: lifetime)
    field.retype("-1.")
    #expect(field.text == "-1." && payment.amount == -1)
  }
}
