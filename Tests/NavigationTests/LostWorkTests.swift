import ReMVVMTesting
import TestSupport
import Testing

private struct Home: Route {}
private struct Editor: Route { var loads = false }
private struct SignOut: StoreAction {}

@MainActor @Suite(.remvvm) struct LostWorkTests {
  private let store = Store(with: 1, reducer: AnyReducer { (user: inout Int, _: SignOut) in user = 0 })
  private let navigator: Navigator

  init() {
    let routes = Routes()
    routes.screen(Home.self) { _ in 0 }
    routes.screen(Editor.self) { router in if router.route.loads { router.lifetime.run {} } }
    navigator = Navigator(store: store, routes: routes, showing: .stack(Home()))
  }

  @Test(arguments: ["close", "replace", "setRoot", "signal", "during"])
  func workThatTheNextCallCancelsIsReportedAtItsLine(call: String) {
    navigator.top.router.push(Editor())
    let router = navigator.top.router
    let lifetime = call == "during" ? store.dispatcher.during(\Int.self).lifetime : router.lifetime
    let reports = misuse {
      if call == "signal" {
        PullSignal(line: 7) {}.results().subscribe(in: lifetime) { _ in }
      } else {
        lifetime.run(key: "save", line: 7) {}
      }
      switch call {
      case "replace": router.replace(with: Home())
      case "setRoot": navigator.setRoot(.stack(Home()))
      case "during": store.dispatch(action: SignOut())
      default: router.close()
      }
    }
    #expect(reports.map(\.line) == [7] && reports.allSatisfy { $0.problem.contains("before it began") })
  }

  @Test(arguments: ["begun", "cancelled", "built", "reaction", "gesture", "double tap"])
  func anOrdinaryCancellationIsNot(kind: String) async {
    let host = TestHost(navigator)
    navigator.top.router.push(Editor(loads: kind == "built"))
    let router = navigator.top.router
    let reports = await misuse {
      switch kind {
      case "begun":
        router.lifetime.run { try await router.lifetime.clock.sleep(for: .seconds(1)) }
        await host.settle()
      case "cancelled":
        router.lifetime.run(key: "search") {}
        router.lifetime.run(key: "search") {}.cancel()
      case "reaction":
        store.signal.skip(1).subscribe(in: router.lifetime) { _ in router.lifetime.run {} }
        store.dispatch(action: SignOut())
      case "gesture":
        router.lifetime.run {}
        return host.back()
      case "double tap":
        for _ in 0..<2 { router.lifetime.run { router.close() } }
        return await host.settle()
      default: break
      }
      router.close()
    }
    #expect(reports.isEmpty && router.lifetime.isEnded)
  }
}
