import ReMVVMUIKit
import Testing
import UIKit

private struct QuestionRoute: AnsweringRoute {
  typealias Answer = Int
}

@MainActor private final class StackDelegate: NSObject, UINavigationControllerDelegate {
  var titles: [String?] = []

  func navigationController(
    _ navigationController: UINavigationController, willShow viewController: UIViewController, animated: Bool
  ) {
    titles.append(viewController.title)
  }
}

extension Assumptions {
  @MainActor struct StackTests {
    @Test(arguments: Toolkit.allCases) func aPopByUIKitIsNoticed(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      for name in ["a", "b", "c"] { try await app.push(name) }
      _ = try app.stack().popViewController(animated: true)
      try await waitUntil("one entry has ended") { app.entryCount == 3 && app.host.isAtRest }
      _ = try app.stack().popToRootViewController(animated: true)
      try await waitUntil("the others have ended") { app.entryCount == 1 }
    }

    @Test(arguments: Toolkit.allCases) func aPushDuringATransitionIsNotLost(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      app.router.push(PageRoute("a"))
      try await waitUntil("the first push has begun") { app.host.views(MarkerView.self).contains { $0.name == "a" } }
      app.router.push(PageRoute("b"))
      try await app.wait(toShow: ["b"], hide: ["home", "a"])
      #expect(app.entryCount == 3)
    }

    @Test(arguments: Toolkit.allCases) func aLinkDismissesSwitchesPushesAndPresents(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit, showing: .tabs([PageRoute("one"), PageRoute("two")]))
      defer { app.close() }
      try await app.present("old")
      app.navigator.open(Destination(PageRoute("two"), pushing: [PageRoute("a")], presenting: PageRoute("new")))
      try await app.wait(toShow: ["a", "new"], hide: ["one", "two", "old"])
    }

    @Test(arguments: Toolkit.allCases) func aScreenPoppedPastItsVetoComesBack(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      try await app.push("a")
      app.page?.vetoes.value = true
      let popped = try app.stack().popViewController(animated: true)
      try #require(popped != nil)
      let stack = try app.stack()
      try await waitUntil("it is back") { stack.viewControllers.count == 2 }
      try await app.wait(toShow: ["a"], hide: ["home"])
      #expect(app.entryCount == 2)
    }

    @Test func aBackgroundCanHideTheBackButton() async throws {
      let app = try await TestApp(.swiftUI)
      defer { app.close() }
      try await app.push("a")
      let stack = try app.stack()
      app.page?.vetoes.value = true
      try await waitUntil("it is hidden") { stack.topViewController?.navigationItem.hidesBackButton == true }
      app.page?.vetoes.value = false
      try await waitUntil("it is back") { stack.topViewController?.navigationItem.hidesBackButton == false }
    }

    @Test func aTabSelectedInCodeIsNoticed() async throws {
      let app = try await TestApp(.uiKit, showing: .tabs([PageRoute("one"), PageRoute("two")]))
      defer { app.close() }
      // The second time, its stack has been laid out already.
      for index in [1, 0, 1] {
        app.host.controller(UITabBarController.self)?.selectedIndex = index
        try await waitUntil("the navigator follows") { app.navigator.state.selectedIndex == index && app.host.isAtRest }
      }
    }

    @Test func selectingATabInCodeIsNoTap() async throws {
      let app = try await TestApp(.swiftUI, showing: .tabs([PageRoute("one"), PageRoute("two")]))
      defer { app.close() }
      for (name, other) in [("two", "one"), ("one", "two")] {
        app.navigator.selectTab(PageRoute(name))
        try await app.wait(toShow: [name], hide: [other])
        #expect(app.page?.tabTaps == 0)
      }
    }

    @Test func aDelegateProxyForwardsWhatItDoesNotImplement() async throws {
      let stack = UINavigationController(rootViewController: makeController(named: "own"))
      let delegate = StackDelegate()
      stack.delegate = delegate
      let host = try await HostWindow(showing: stack)
      defer { host.close() }
      let store = Store(with: 0)
      let routes = Routes()
      let views = ViewTable<UIViewController>()
      routes.screen(QuestionRoute.self) { PageModel("question", router: $0) }
      views.add(PageModel.self) { model, _ in makeController(named: model.name) }
      let hasReturned = ValueSignal(false)
      Task {
        _ = await stack.push(QuestionRoute(), store: store, routes: routes, views: views)
        hasReturned.value = true
      }
      try await waitUntil("the app's delegate is called") { delegate.titles.contains("question") && host.isAtRest }
      _ = stack.popViewController(animated: true)
      try await waitUntil("the flow returns") { hasReturned.value }
      try await waitUntil("the app's delegate is back") { stack.delegate === delegate }
    }
  }
}
