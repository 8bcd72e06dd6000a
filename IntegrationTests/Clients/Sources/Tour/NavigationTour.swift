import ReMVVM
import ReMVVMLinks

// Plain types: neither `Sendable` nor isolated by hand.
private struct ShelfRoute: Route {}
private struct BookRoute: Route { let id: Int }
private struct RoomsRoute: SplitRoute {}
private struct VaultRoute: Route {}
private struct WeeksRoute: Route {}
private struct LoanRoute: AnsweringRoute { typealias Answer = Loan }

private final class Loan {
  let weeks: Int

  init(weeks: Int) {
    self.weeks = weeks
  }
}

private struct WeeksViewModel {
  let choose: (Int) -> Void
}

private final class LoanFlow: Coordinator {
  let router: Router<LoanRoute>

  init(router: Router<LoanRoute>) {
    self.router = router
  }

  func start(with routes: Routes) -> any Route {
    routes.screen(WeeksRoute.self) { _ in WeeksViewModel { self.router.finish(with: Loan(weeks: $0)) } }
    return WeeksRoute()
  }
}

private struct StaffOnly: Middleware {
  func onNext(
    for state: NavigationState, action: NavigationAction, interceptor: Interceptor<NavigationAction, NavigationState>,
    dispatcher: Dispatcher
  ) {
    if case .push(let entry, _) = action, entry.route is VaultRoute { return }
    interceptor.next()
  }
}

@MainActor func navigationTour() async {
  let store = Store(with: 0)
  let routes = Routes()
  routes.screen(ShelfRoute.self) { _ in "Shelf" }
  routes.screen(BookRoute.self) { router in "Book \(router.route.id)" }
  routes.flow(LoanRoute.self) { router in LoanFlow(router: router) }
  let navigator = Navigator(store: store, routes: routes, showing: .stack(ShelfRoute()), middleware: [StaffOnly()])

  // Middleware drops a request.
  navigator.top.router.push(VaultRoute())
  precondition(navigator.state.entries.count == 1)

  // A flow is awaited for its answer, while the user chooses.
  navigator.lifetime.run { (navigator.top.viewModel as? WeeksViewModel)?.choose(3) }
  let loan = await navigator.top.router.present(LoanRoute())
  precondition(loan?.weeks == 3 && navigator.state.modals.isEmpty)

  // A link leads to a book.
  let links = Links()
  links.add("library://books/:id") { match in
    Destination(ShelfRoute(), pushing: [BookRoute(id: try match.value("id", as: Int.self))])
  }
  do {
    try navigator.open(links.destination(for: " LIBRARY://books/7/ "))
  } catch {
    preconditionFailure(error.description)
  }
  precondition(navigator.top.viewModel as? String == "Book 7")

  // A split view's detail opens in a window of its own, and a dialog answers with a plain value.
  routes.screen(RoomsRoute.self) { _ in "Rooms" }
  let windows = Windows(store: store, routes: routes) { .stack(RoomsRoute()) }
  let main = windows.openWindow()
  main.top.router.show(BookRoute(id: 1), in: .detail)
  main.top.router.present(BookRoute(id: 2), as: .window)
  precondition(main.state.topStack.top.column == .detail && windows.front?.top.viewModel as? String == "Book 2")
  main.lifetime.run {
    let dialog = main.state.alerts[0]
    main.store.dispatch(action: NavigationAction.answerAlert(dialog.id, .init(dialog.buttons[1])))
  }
  let chosen = await main.top.router.choose("Weeks", among: [Loan(weeks: 1), Loan(weeks: 2)]) { _ in AlertButton("Loan")
  }
  precondition(chosen?.weeks == 2)
}
