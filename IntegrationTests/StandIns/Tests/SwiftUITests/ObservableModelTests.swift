import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

@MainActor @Observable private final class Payment {
  var amount = 0.0
  @ObservationIgnored lazy var amountText = TwoWayValue(self, \.amount).text(parse: { Double($0) }, format: { "\($0)" })
}

private struct PaymentView: View {
  let model: Payment

  var body: some View {
    TextField("Amount", text: model.amountText.binding)
    if !model.amountText.isValid { Text("Not a number") }
  }
}

@MainActor @Suite(.remvvm) struct ObservableModelTests {
  @Test func aFieldKeepsHalfTypedTextAndFollowsTheModel() async throws {
    let model = Payment()
    let renderer = Renderer(PaymentView(model: model))
    for text in ["-", "-1", "-1.", "-1.0", "-1.05"] {
      try #require(renderer.top.page.fields["Amount"]).wrappedValue = text
      await renderer.rest()
      #expect(renderer.texts == (text == "-" ? [text, "Not a number"] : [text]))
    }
    #expect(model.amount == -1.05)
    model.amount = 2
    await renderer.rest()
    #expect(renderer.texts == ["2.0"])
    let drawCount = renderer.drawCount
    await renderer.rest()
    #expect(renderer.drawCount == drawCount)
  }

  @Test func aViewIsInvalidatedInsideTheAnimationOfALateAction() async {
    let store = Library().store
    let animations = Log<Animation?>()
    withObservationTracking {
      _ = store.select(\.loans).value
    } onChange: {
      MainActor.assumeIsolated { animations.add(Animation.current.wrappedValue) }
    }
    await store.dispatcher.run { Borrow() }.animated(.swiftUI(.easeInOut)).wait()
    #expect(animations.values == [.easeInOut])
  }
}
