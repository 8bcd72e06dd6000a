import Observation
import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Observable private final class Payment {
  var amount = 0.0
  var isUrgent = false
}

@MainActor @Suite(.remvvm) struct ObservableModelTests {
  private let payment = Payment()
  let lifetime = Lifetime()

  @Test func controlsBindToAModel() async {
    let field = UITextField()
    let toggle = UISwitch()
    let button = UIButton(type: .system)
    let text = TwoWayValue(payment, \.amount).text(parse: { Double($0) }, format: { "\($0)" })
    text.bind(to: field, in: lifetime)
    TwoWayValue(payment, \.isUrgent).bind(to: toggle, in: lifetime)
    CurrentValue(observing: { text.isValid && payment.isUrgent }).bind(to: button, \.isEnabled, in: lifetime)

    field.type("")
    for key in "1.05" { field.type((field.text ?? "") + String(key)) }
    payment.isUrgent = true
    await lifetime.clock.settle()
    #expect(payment.amount == 1.05 && field.text == "1.05" && toggle.isOn && button.isEnabled)
    field.type("1.05.")
    #expect(payment.amount == 1.05 && !button.isEnabled)
  }

  @Test func aBindingIsUpdatedInsideTheAnimation() {
    let durations = Log<Double?>()
    CurrentValue(observing: { payment.isUrgent }).subscribe(in: lifetime) { _ in durations.add(UIView.animationDuration)
    }
    Animator.uiKit(duration: 2).callAsFunction { payment.isUrgent = true }
    #expect(durations.values == [nil, 2])
  }
}
