import ReMVVMTesting
import Testing

private struct Orders {
  var account: String?
  var orders: [String] = []
}

private enum Step: StoreAction {
  case use(String?)
  case loaded([String])
}

private struct OrdersRoute: Route {}

@MainActor private final class OrdersModel {
  var lastOrder: String?
}

@MainActor private final class Shop {
  enum Fault: CaseIterable {
    case lateAnswer, staleScreen
  }

  let store: Store<Orders>
  let navigator: Navigator
  private let fault: Fault?

  init(fault: Fault?) {
    self.fault = fault
    store = Store(
      with: Orders(),
      reducer: AnyReducer { (state: inout Orders, step: Step) in
        switch step {
        case .use(let account): state = Orders(account: account)
        case .loaded(let orders): state.orders = orders
        }
      })
    let routes = Routes()
    routes.screen(OrdersRoute.self) { [store] router in
      let model = OrdersModel()
      store.select(\.orders).subscribe(in: router.lifetime) {
        model.lastOrder = $0.last ?? (fault == .staleScreen ? model.lastOrder : nil)
      }
      return model
    }
    navigator = Navigator(store: store, routes: routes, showing: .stack(OrdersRoute()))
  }

  func use(_ account: String?) {
    store.dispatch(action: Step.use(account))
    guard let account else { return }
    (fault == .lateAnswer ? store.dispatcher : store.dispatcher.during(\Orders.account)).run {
      try await AppClock.current.sleep(for: .seconds(1))
      return Step.loaded(["An order of \(account)"])
    }
  }
}

@MainActor struct ExplorerAccountTests {
  private func explorer(fault: Shop.Fault?, texts: KeyValuePairs<String, String> = ["a": "of a", "b": "of b"])
    -> Explorer<Shop>
  {
    let explorer = Explorer(navigator: \.navigator) { _ in Shop(fault: fault) }
    explorer.accounts(texts, current: { $0.store.state.account }, switchTo: { $0.use($1) }, logOut: { $0.use(nil) })
    return explorer
  }

  @Test func anAppThatKeepsAccountsApartPasses() async {
    #expect(await explorer(fault: nil).explore(steps: 500, seed: 1).failure == nil)
  }

  @Test(arguments: [true, false]) func dataThatCrossesOverIsFound(inTheState: Bool) async {
    var failure: Exploration.Failure?
    await withKnownIssue {
      failure = await explorer(fault: inTheState ? .lateAnswer : .staleScreen).explore(steps: 2_000, seed: 1).failure
    }
    #expect(failure?.problem.contains(inTheState ? "the state has data of" : "OrdersModel has data of") == true)
    #expect(failure?.steps.count == 3)
  }

  @Test func textsThatNeverAppearFailTheTest() async {
    await withKnownIssue {
      await explorer(fault: nil, texts: ["a": "absent"]).explore(steps: 100, seed: 1)
    } matching: {
      $0.comments.contains { $0.rawValue.contains("No account's text was ever seen") }
    }
  }
}
