import ReMVVM

struct PageRoute: Route {
  let name: String

  init(_ name: String) {
    self.name = name
  }
}

struct SidebarRoute: SplitRoute {
  var hasContentColumn = true
}

struct QuestionRoute: AnsweringRoute {
  typealias Answer = Int
}

struct Shelf {
  var name = "Ada"
  var loans = 0
}

struct Rename: StoreAction { let name: String }
struct Borrow: StoreAction {}

/// Takes a name in capitals, and refuses one with a digit.
enum RenameReducer: InPlaceReducer {
  static func reduce(into shelf: inout Shelf, with action: Rename) {
    if !action.name.contains(where: \.isNumber) { shelf.name = action.name.uppercased() }
  }
}

enum BorrowReducer: InPlaceReducer {
  static func reduce(into shelf: inout Shelf, with action: Borrow) { shelf.loans += 1 }
}

@MainActor final class PanelViewModel: Initializable {}

@MainActor final class PageViewModel {
  let name: String
  let vetoes = ValueSignal(false)
  var finish: (Int) -> Void = { _ in }
  private(set) var refusals = 0
  private(set) var tabTaps = 0

  init(_ name: String, router: Router<some Route>) {
    self.name = name
    router.vetoDismissal(while: vetoes) { [weak self] _ in self?.refusals += 1 }
    router.onSelectedTabTap { [weak self] in self?.tabTaps += 1 }
  }
}

/// A store, and routes whose view models are all `PageViewModel`.
@MainActor struct Library {
  let store = Store(with: Shelf(), reducer: AnyReducer(with: [RenameReducer.any, BorrowReducer.any]))
  let routes = Routes()

  init() {
    routes.screen(PageRoute.self) { PageViewModel($0.route.name, router: $0) }
    routes.screen(SidebarRoute.self) { PageViewModel("sidebar", router: $0) }
    routes.screen(QuestionRoute.self) { router in
      let viewModel = PageViewModel("question", router: router)
      viewModel.finish = { router.finish(with: $0) }
      return viewModel
    }
  }

  func navigator(showing state: NavigationState? = nil) -> Navigator {
    Navigator(store: store, routes: routes, showing: state ?? .stack(PageRoute("home")))
  }
}

extension Navigator {
  /// Fills the three columns with "sidebar", "list" and "detail", and returns the routers of the last two.
  @discardableResult func showListAndDetail() -> (list: Router<any Route>, detail: Router<any Route>) {
    setRoot(.stack(SidebarRoute()))
    top.router.show(PageRoute("list"), in: .content)
    let list = top.router
    list.show(PageRoute("detail"), in: .detail)
    return (list, top.router)
  }

  var page: PageViewModel? { top.viewModel as? PageViewModel }
  var names: [String] { state.entries.compactMap { (entry($0.id)?.viewModel as? PageViewModel)?.name } }
}
