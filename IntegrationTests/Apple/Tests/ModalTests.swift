import ReMVVMUIKit
import Testing
import UIKit

extension Assumptions {
  @MainActor struct ModalTests {
    @Test(arguments: Toolkit.allCases) func twoSheetsOpenAndCloseInOneUpdate(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      app.router.present(PageRoute("a"))
      let first = app.router
      first.present(PageRoute("b"))
      try await app.wait(toShow: ["b"])
      #expect(app.modal?.presentedViewController != nil)
      first.close()
      try await app.wait(toShow: ["home"], hide: ["a", "b"])
      try await app.present("c")
    }

    @Test(arguments: Toolkit.allCases) func aLogoutUnderTwoModalsFreesTheScreens(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      weak var home: PageModel?
      weak var top: PageModel?
      weak var modal: UIViewController?
      home = app.page
      try await app.present("a", as: .fullScreen)
      try await app.present("b")
      top = app.page
      modal = app.modal
      app.navigator.setRoot(.stack(PageRoute("login")))
      try await app.wait(toShow: ["login"], hide: ["home", "a", "b"])
      try await waitUntil("the old screens are freed") { home == nil && top == nil && modal == nil }
    }

    @Test(arguments: Toolkit.allCases) func aControllerThatDismissesItselfIsNoticed(toolkit: Toolkit) async throws {
      let system = makeController(named: "system")
      let app = try await TestApp(toolkit, system: system)
      defer { app.close() }
      app.router.present(SystemRoute())
      try await app.wait(toShow: ["system"])
      system.dismiss(animated: true)
      try await waitUntil("its entry ends") { app.entryCount == 1 }
    }

    @Test(arguments: Toolkit.allCases) func theShareSheetComesAndGoes(toolkit: Toolkit) async throws {
      let share = UIActivityViewController(activityItems: ["Text"], applicationActivities: nil)
      let app = try await TestApp(toolkit, system: share)
      defer { app.close() }
      app.router.present(SystemRoute())
      try await waitUntil("it is shown") { share.viewIfLoaded?.window != nil && app.host.isAtRest }
      #expect(app.entryCount == 2)
      share.dismiss(animated: true)
      try await waitUntil("its entry ends") { app.entryCount == 1 }
    }

    @Test(arguments: Toolkit.allCases) func aVetoBlocksTheSwipeDown(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      try await app.present("a")
      let modal = try #require(app.modal)
      app.page?.vetoes.value = true
      try await waitUntil("it is blocked") { !allowsSwipeDown(modal) }
      app.page?.vetoes.value = false
      try await waitUntil("it is allowed") { allowsSwipeDown(modal) }
    }

    @Test(.onPhone, arguments: Toolkit.allCases) func aSheetOpensAtItsFirstDetent(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      try await app.present("a", as: .sheet(detents: [.height(300), .height(100), .large]))
      // The safe area comes on top of a detent's height.
      try await waitUntil("it is about 300 points tall") { (250...400).contains(app.modal?.view.bounds.height ?? 0) }
    }

    @Test(.onPad, arguments: Toolkit.allCases) func aPopoverShowsAtItsAnchor(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit)
      defer { app.close() }
      try await app.present("a", as: .popover(from: "marker"))
      #expect(app.modal?.modalPresentationStyle == .popover)
      app.router.close()
      try await app.present("b")
      try await app.wait(toShow: ["b"], hide: ["a"])
    }

    @Test func aModalShowsOverAnActiveSearch() async throws {
      let app = try await TestApp(.uiKit)
      defer { app.close() }
      let search = try await startSearching(in: app)
      try await app.present("a")
      app.router.close()
      try await app.wait(toShow: ["home"], hide: ["a"])
      #expect(search.isActive)
    }

    @Test func aModalAndAnAlertShowPastACoveredSearch() async throws {
      let app = try await TestApp(.uiKit)
      defer { app.close() }
      _ = try await startSearching(in: app)
      try await app.push("result")
      try await app.present("a")
      app.router.close()
      app.ask("Sure?")
      try await app.waitForAlert("Sure?")
    }

    @Test func leavingASearchClearsItsBoundText() async throws {
      let app = try await TestApp(.uiKit)
      defer { app.close() }
      let search = try await startSearching(in: app)
      let text = ValueSignal("Ada")
      TwoWayValue(text).bind(to: search, in: app.router.lifetime)
      #expect(search.searchBar.text == "Ada")
      search.isActive = false
      try await waitUntil("the model is cleared") { text.value.isEmpty }
    }

    /// Asks what UIKit asks when a swipe begins.
    private func allowsSwipeDown(_ modal: UIViewController) -> Bool {
      guard !modal.isModalInPresentation, let presentation = modal.presentationController else { return false }
      return presentation.delegate?.presentationControllerShouldDismiss?(presentation) ?? true
    }

    private func startSearching(in app: TestApp) async throws -> UISearchController {
      let screen = try #require(try app.stack().topViewController)
      let search = UISearchController(searchResultsController: nil)
      screen.definesPresentationContext = true
      screen.navigationItem.preferredSearchBarPlacement = .stacked
      screen.navigationItem.hidesSearchBarWhenScrolling = false
      screen.navigationItem.searchController = search
      try await waitUntil("the search bar is shown") { search.searchBar.window != nil }
      search.isActive = true
      try await waitUntil("the search is presented") { search.presentingViewController != nil && app.host.isAtRest }
      return search
    }
  }
}
