import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

struct Place: Route, CustomStringConvertible {
  let description: String

  init(_ name: String) {
    description = name
  }
}

/// A sidebar, with two columns or three.
struct Sidebar: SplitRoute, CustomStringConvertible {
  var hasContentColumn = true
  let description = "side"
}

/// A flow that starts at the place "question".
struct Question: AnsweringRoute, CustomStringConvertible {
  typealias Answer = Int
  let description = "Question"
}

@MainActor final class PlaceViewModel {
  let router: Router<Place>
  let hasChanges = ValueSignal(false)
  private(set) var attempts = 0
  var proceed: Command<Void>?

  init(_ router: Router<Place>) {
    self.router = router
    router.vetoDismissal(while: hasChanges) { proceed in
      self.attempts += 1
      self.proceed = proceed
    }
  }
}

@MainActor final class QuestionFlow: Coordinator {
  let router: Router<Question>

  init(_ router: Router<Question>) {
    self.router = router
  }

  func start(with routes: Routes) -> any Route { Place("question") }
}

/// A small app in a test host.
@MainActor final class World {
  let store: Store<Int>
  let routes = Routes()
  let navigator: Navigator
  let host: TestHost
  /// The routers of the flows that were started, in order.
  let flows = Log<Router<Question>>()
  /// The places that have ended, in order.
  let ended = Log<String>()

  init(
    showing state: NavigationState = .stack(Place("home")), middleware: [any AnyMiddleware] = [],
    appMiddleware: [any AnyMiddleware] = []
  ) {
    store = Store(with: 0, reducer: AddReducer.any, middleware: appMiddleware)
    routes.screen(Place.self) { [ended] router in
      router.lifetime.onEnd { ended.add("\(router.route)") }
      return PlaceViewModel(router)
    }
    routes.flow(Question.self) { [flows] router in
      flows.add(router)
      return QuestionFlow(router)
    }
    routes.screen(Sidebar.self) { $0 }
    navigator = Navigator(store: store, routes: routes, showing: state, middleware: middleware)
    host = TestHost(navigator)
  }

  static var tabs: NavigationState { .tabs([Place("one"), Place("two")]) }

  /// The router of the top screen in the state.
  var top: Router<any Route> { navigator.top.router }
  var topViewModel: PlaceViewModel? { navigator.top.viewModel as? PlaceViewModel }

  /// What the host shows, as in "one a / *two + modal b ! alert". The star marks the selected one of several tabs.
  /// Bars part the columns of a split view, and a dash is an empty one.
  var picture: String {
    func names(_ stack: HostStack) -> String {
      let columns = stack.columns.isEmpty ? [stack.entries] : stack.columns.map(stack.entries(in:))
      return columns.map { $0.isEmpty ? "-" : $0.map { "\($0.router.route)" }.joined(separator: " ") }.joined(
        separator: " | ")
    }
    let roots = host.roots.enumerated().map {
      ($0 == host.selectedIndex && host.roots.count > 1 ? "*" : "") + names($1)
    }
    return ([roots.joined(separator: " / ")] + host.modals.map(names)).joined(separator: " + ")
      + (host.alert.map { " ! \($0.title)" } ?? "")
  }

  /// The open screen of a place.
  subscript(name: String) -> PlaceViewModel {
    get throws {
      let models = (host.roots + host.modals).flatMap(\.entries).compactMap { $0.viewModel as? PlaceViewModel }
      return try #require(models.last { $0.router.route == Place(name) })
    }
  }

  func push(_ names: String...) {
    for name in names { top.push(Place(name)) }
  }

  /// Shows an alert without waiting, which an async function cannot do itself.
  func notify(_ title: String) {
    top.alert(title)
  }

  /// Starts a caller that outlives every screen, and returns once it waits.
  func ask<Answer>(_ question: @escaping @MainActor (Router<any Route>) async -> Answer?) async -> Caller<Answer> {
    let answers = Log<Answer?>()
    let work = store.lifetime.run { [top] in answers.add(await question(top)) }
    await settle()
    return Caller(work: work, log: answers)
  }
}

@MainActor struct Caller<Answer> {
  let work: Work
  let log: Log<Answer?>

  /// All that it was given, once work has settled.
  var answers: [Answer?] {
    get async {
      await settle()
      return log.values
    }
  }
}

@MainActor func settle() async {
  await ManualClock.ofTest().settle()
}

struct Add: StoreAction {
  let amount: Int
}

enum AddReducer: InPlaceReducer {
  static func reduce(into state: inout Int, with action: Add) { state += action.amount }
}

/// Middleware made of a closure.
struct Hook<Action, State>: Middleware {
  let body: @MainActor (Action, Interceptor<Action, State>, Dispatcher) -> Void

  func onNext(for state: State, action: Action, interceptor: Interceptor<Action, State>, dispatcher: Dispatcher) {
    body(action, interceptor, dispatcher)
  }
}

typealias NavigationHook = Hook<NavigationAction, NavigationState>
