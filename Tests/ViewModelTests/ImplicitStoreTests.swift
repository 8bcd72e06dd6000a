import ReMVVM
import Testing

private struct Page: Route {}

private final class PageModel: ReMVVMDriven {
  func borrow() { remvvm.dispatch(action: Borrow()) }
}

private struct PageValue: ReMVVMDriven {
  func borrow() { remvvm.dispatch(action: Borrow()) }
}

private final class PageFlow: Coordinator, ReMVVMDriven {
  func start(with routes: Routes) -> any Route {
    routes.screen(Page.self) { _ in Command<Void> { self.remvvm.dispatch(action: Borrow()) } }
    return Page()
  }
}

@MainActor private func open(on store: Store<Library>, register: (Routes) -> Void) -> Navigator {
  let routes = Routes()
  register(routes)
  return Navigator(store: store, routes: routes, showing: .stack(Page()))
}

/// `remvvm` in an app that has named no store.
struct ImplicitStoreTests {
  @MainActor @Test func anObjectUsesTheStoreThatItWasBuiltFor() {
    let stores: [Store<Library>] = [.library(), .library()]
    let screen = open(on: stores[0]) { $0.screen(Page.self) { _ in PageModel() } }
    let flow = open(on: stores[1]) { $0.flow(Page.self) { _ in PageFlow() } }
    for _ in 0..<2 { (screen.top.viewModel as? PageModel)?.borrow() }
    (flow.top.viewModel as? Command<Void>)?()
    #expect(stores.map(\.state.shelf.loans) == [2, 1])
  }

  #if os(macOS) || os(Linux)
    @Test func anythingElseStopsWithWhatToCallEvenIfThereIsOneStore() async throws {
      let result = try await #require(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        await MainActor.run {
          withExtendedLifetime(Store.library()) { PageValue().borrow() }
        }
      }
      let message = String(decoding: result.standardErrorContent, as: UTF8.self)
      #expect(
        message.contains("`remvvm` was used where no store has been named. Call `ReMVVM.initialize(with: store)`"))
    }
  #endif
}
