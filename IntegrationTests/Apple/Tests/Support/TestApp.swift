import ReMVVMSwiftUI
import ReMVVMUIKit
import SwiftUI
import Testing
import UIKit

enum Toolkit: CaseIterable {
  case uiKit, swiftUI
}

/// A navigator that one of the adapters shows in a real window.
///
/// SwiftUI is inspected and driven through the UIKit controllers that it makes.
@MainActor final class TestApp {
  let store: Store<Int>
  let navigator: Navigator
  let host: HostWindow
  /// What each finished call of `ask` has returned.
  private(set) var answers: [AlertButton?] = []

  /// Returns once the first page is in the window.
  init(_ toolkit: Toolkit, showing state: NavigationState? = nil, system: UIViewController? = nil) async throws {
    let store = Store(with: 0)
    let navigator = Navigator(store: store, routes: makeRoutes(), showing: state ?? .stack(PageRoute("home")))
    let root = Self.makeRoot(toolkit, showing: navigator, system: system ?? UIViewController())
    let host = try await HostWindow(showing: root)
    self.store = store
    self.navigator = navigator
    self.host = host
    try await waitUntil("a page is shown") { !host.views(MarkerView.self).isEmpty && host.isAtRest }
  }

  private static func makeRoot(_ toolkit: Toolkit, showing navigator: Navigator, system: UIViewController)
    -> UIViewController
  {
    switch toolkit {
    case .uiKit:
      let views = ViewTable<UIViewController>()
      views.add(PageModel.self) { model, _ in makeController(named: model.name) }
      views.addSystemController(SystemModel.self) { _, _ in system }
      return NavigatorViewController(navigator, views: views)
    case .swiftUI:
      let views = ViewTable<AnyView>()
      views.addView(PageModel.self) { model, _ in PageView(name: model.name) }
      views.addSystemController(SystemModel.self) { _, _ in system }
      return UIHostingController(rootView: NavigatorView(navigator, views: views) { _ in Text("Tab") })
    }
  }

  func close() { host.close() }

  // MARK: What the navigator has

  var router: Router<any Route> { navigator.top.router }
  var page: PageModel? { navigator.top.viewModel as? PageModel }
  var entryCount: Int { navigator.state.entries.count }

  func push(_ name: String) async throws {
    router.push(PageRoute(name))
    try await wait(toShow: [name])
  }

  func present(_ name: String, as presentation: Presentation = .sheet) async throws {
    router.present(PageRoute(name), as: presentation)
    try await wait(toShow: [name])
  }

  /// Shows an alert from the top screen, or queues it.
  func ask(_ title: String) {
    let router = router
    Task {
      let answer = await router.alert(title, buttons: [.ok, .cancel])
      self.answers.append(answer)
    }
  }

  // MARK: What the window has

  var modal: UIViewController? { host.window.rootViewController?.presentedViewController }
  var alert: UIAlertController? { host.controller(UIAlertController.self) }

  /// The first navigation controller that is in the window.
  func stack() throws -> UINavigationController {
    let stacks = host.controllers.compactMap { $0 as? UINavigationController }
    let visible = stacks.first { $0.viewIfLoaded?.window != nil }
    return try #require(visible)
  }

  /// Waits until these pages are in the window, those are not, and no transition is in progress.
  func wait(toShow shown: Set<String>, hide hidden: Set<String> = [], sourceLocation: SourceLocation = #_sourceLocation)
    async throws
  {
    try await waitUntil("\(shown) are shown and \(hidden) are not", sourceLocation: sourceLocation) {
      let names = Set(host.views(MarkerView.self).map { $0.name })
      return names.isSuperset(of: shown) && names.isDisjoint(with: hidden) && host.isAtRest
    }
    // SwiftUI's host takes a pop that follows a change at once for a stale write.
    try await Task.sleep(for: .milliseconds(300))
  }

  @discardableResult
  func waitForAlert(_ title: String, sourceLocation: SourceLocation = #_sourceLocation) async throws
    -> UIAlertController
  {
    try await waitUntil("the alert \(title) is shown", sourceLocation: sourceLocation) {
      alert?.title == title && alert?.viewIfLoaded?.window != nil && host.isAtRest
    }
    return try #require(alert)
  }
}
