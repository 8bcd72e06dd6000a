import Observation
import ReMVVM

private struct Wallet { var balance = 10.0 }
private struct Pay: StoreAction { let amount: Double }
private struct PayRoute: Route {}

private final class Receipt {
  let amount: Double

  init(amount: Double) {
    self.amount = amount
  }
}

private final class Help: Initializable {}

@MainActor @Observable private final class PayModel {
  var amount = 0.0
  private(set) var warnings: [Bool] = []
  @ObservationIgnored lazy var amountText = TwoWayValue(self, \.amount).text(parse: Double.init, format: \.description)
  @ObservationIgnored @Provided var help: Help?
  private let router: Router<PayRoute>
  private let store: Store<Wallet>

  init(router: Router<PayRoute>, store: Store<Wallet>) {
    self.router = router
    self.store = store
    router.vetoDismissal(while: { self.amount > 0 })
    CurrentValue(observing: { self.amount > store.select(\.balance).value })
      .subscribe(in: router.lifetime) { self.warnings.append($0) }
  }

  var isPaying: Bool { router.lifetime.isRunning(key: "pay") }

  func pay() -> Work {
    router.lifetime.run(key: "pay") { [self] in
      try await store.lifetime.runShared(key: "receipt") { Receipt(amount: self.amount) }
    } then: { receipt in
      self.store.dispatch(action: Pay(amount: receipt.amount))
    }
  }
}

@MainActor func screenTour() async {
  let store = Store(
    with: Wallet(), reducer: AnyReducer { (wallet: inout Wallet, action: Pay) in wallet.balance -= action.amount },
    middleware: [
      ClosureMiddleware { (wallet: Wallet, action: Pay, interceptor, _) in
        if action.amount <= wallet.balance { interceptor.next() }
      }
    ])
  store.reportUnhandledActions()
  let router = Router.preview(PayRoute())
  let model = PayModel(router: router, store: store)

  model.amountText.value = "6.50"
  let payment = model.pay().animated(Animator { changes in changes() })
  precondition(model.isPaying && model.amountText.value == "6.50")
  await payment.wait()
  try? await router.lifetime.clock.swiftClock.sleep(for: .zero)
  precondition(store.state.balance == 3.5 && model.warnings == [false, true] && !model.isPaying)
  precondition(ReMVVM.using(store) { model.help } != nil)

  var merged: [Int] = []
  let first = PushSignal<Int>()
  let second = ValueSignal(1)
  StreamSignal.merge([first, second]).throttle(for: .zero, latest: false).onValue { merged.append($0) }.share()
    .subscribe(in: router.lifetime) { _ in }
  first.send(2)
  precondition(merged == [1, 2])
  router.close()
}
