import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private struct Login: Route, Codable {}
private struct Home: Route, Codable {}
private struct List: Route, Codable {}
private struct Detail: Route, Codable { let id: Int }
private struct RenamedDetail: Route, Codable { let id: Int }
private struct Secret: Route, Codable {}
private struct Question: AnsweringRoute, Codable { typealias Answer = Int }
private struct Stubborn: Route, Codable {
  func encode(to encoder: any Encoder) throws { throw Oops() }
}

private typealias Names = [String: any (Route & Codable).Type]

@MainActor private struct Window {
  static let names: Names = [
    "login": Login.self, "home": Home.self, "list": List.self, "detail": Detail.self, "secret": Secret.self,
    "question": Question.self, "stubborn": Stubborn.self,
  ]

  let app: App<AppState>
  let navigator: Navigator

  init(
    _ app: App<AppState>, showing root: NavigationState = .tabs([Home(), List()]), names: Names = names,
    as name: String = "navigation", link: Destination? = nil
  ) {
    let routes = Routes()
    func register(_ type: (some Route).Type) { routes.screen(type) { _ in "screen" } }
    for type in Array(Self.names.values) + [RenamedDetail.self] { register(type) }
    self.app = app
    navigator = Navigator(store: app.store, routes: routes, showing: root)
    if let link { navigator.open(link) }
    app.saved.attach(navigator, routes: names, as: name)
  }

  var router: Router<any Route> { navigator.top.router }

  /// Such as `Home | *List Detail1 / sheet Secret`, with a star on the selected tab.
  var outline: String {
    func text(_ stack: NavigationState.Stack) -> String {
      stack.entries.map { "\(type(of: $0.route))" + (($0.route as? Detail).map { "\($0.id)" } ?? "") }.joined(
        separator: " ")
    }
    let state = navigator.state
    let tabs = state.roots.enumerated().map { ($0 == state.selectedIndex ? "*" : "") + text($1) }
    return
      ([tabs.joined(separator: " | ")]
      + state.modals.map { "\($0.presentation == .fullScreen ? "fullScreen" : "sheet") \(text($0.stack))" }).joined(
        separator: " / ")
  }
}

@Suite(.onEachStorage) @MainActor struct NavigationTests {
  let storage = makeStorage()

  private func saveDeepNavigation(names: Names = Window.names) async {
    let window = Window(App(storage), names: names)
    window.router.push(Detail(id: 1))
    window.navigator.selectTab(List())
    window.router.push(Secret())
    window.router.push(Detail(id: 2))
    window.router.present(Detail(id: 3), as: .fullScreen)
    window.router.push(Login())
    window.router.present(Detail(id: 4))
    await window.app.idle()
  }

  @Test func theTabStacksAndModalsAreRestored() async {
    await saveDeepNavigation()
    let probe = ProbeStorage(storage.data)
    let window = Window(App(probe))
    #expect(Window(App(storage)).outline == window.outline)
    #expect(window.outline == "Home Detail1 | *List Secret Detail2 / fullScreen Detail3 Login / sheet Detail4")
    await window.app.idle()
    #expect(probe.controls.writes == 0)
  }

  @Test func aVersionOneFileIsRestored() throws {
    #expect(Window(App(makeStorage(try versionOneFile()))).outline == "Home | *List Detail1 / fullScreen Detail2")
  }

  nonisolated static let cuts = [
    ("secret", "Home Detail1 | *List"),
    ("login", "Home Detail1 | *List Secret Detail2 / fullScreen Detail3"),
    ("list", "*Home Detail1 | List"),
    ("home", "Home | *List Secret Detail2 / fullScreen Detail3 Login / sheet Detail4"),
  ]

  @Test(arguments: cuts) func restoredNavigationIsCutAtTheFirstUnknownRoute(name: String, outline: String) async {
    await saveDeepNavigation()
    let window = Window(App(storage), names: Window.names.filter { $0.key != name })
    #expect(window.outline == outline)
    #expect(window.app.errors.values.map(\.cause) == [.unknownRoute])
    #expect(window.app.errors.values.first?.description.hasSuffix(#"no route is named "\#(name)"."#) == true)
  }

  @Test(arguments: cuts) func savedNavigationIsCutAtTheFirstUnnamedRoute(name: String, outline: String) async {
    await saveDeepNavigation(names: Window.names.filter { $0.key != name })
    let window = Window(App(storage))
    #expect(window.outline == outline && window.app.errors.values.isEmpty)
  }

  @Test func aRouteThatNoLongerFitsItsTypeIsUnknown() async {
    await saveDeepNavigation()
    #expect(Window(App(storage), names: Window.names.merging(["secret": Detail.self]) { $1 }).outline == Self.cuts[0].1)
  }

  @Test func renamingATypeBreaksNothing() async {
    await saveDeepNavigation()
    let window = Window(App(storage), names: Window.names.merging(["detail": RenamedDetail.self]) { $1 })
    #expect(window.router.route as? RenamedDetail == RenamedDetail(id: 4))
  }

  @Test(arguments: [true, false]) func alertsAndAwaitedScreensAreNotRestored(pushes: Bool) async throws {
    let window = Window(App(storage))
    window.router.push(Detail(id: 1))
    let router = window.router
    router.lifetime.run { pushes ? await router.push(Question()) : await router.present(Question()) }
    await window.app.idle()
    window.router.present(Detail(id: 2))
    window.router.lifetime.run { await window.router.alert("Sure?") }
    await window.app.idle()
    #expect(window.navigator.state.entries.count == 5 && window.navigator.state.alerts.count == 1)

    let again = Window(App(storage))
    #expect(again.outline == "*Home Detail1 | List" && again.navigator.state.alerts.isEmpty)
    window.navigator.setRoot(.stack(Login()))
  }

  @Test func restorationCannotGetPastALogin() async {
    await saveDeepNavigation()
    #expect(Window(App(storage), showing: .stack(Login())).outline == "*Login")
  }

  @Test func aDeepLinkWinsOverRestoration() async {
    await saveDeepNavigation()
    let window = Window(App(storage), link: Destination(Home(), pushing: [Detail(id: 9)]))
    #expect(window.outline == "*Home Detail9 | List Secret Detail2")
  }

  @Test func clearedNavigationNeverComesBack() async throws {
    await saveDeepNavigation()
    let window = Window(App(storage))
    try await window.app.saved.clear()
    window.router.lifetime.run { [router = window.router] in await router.alert("Signed out") }
    await window.app.idle()
    #expect(!storage.text.contains("navigation"))

    window.navigator.selectTab(Home())
    await window.app.idle()
    #expect(storage.text.contains("navigation") && Window(App(storage)).outline == "*Home | List")
  }

  @Test func screensWaitForALoadThatSucceeds() async throws {
    await saveDeepNavigation()
    let probe = ProbeStorage(storage.data)
    probe.controls.readError = .EPERM
    let window = Window(App(probe))
    probe.controls.readError = nil
    try await window.app.saved.flush()
    #expect(window.outline == Window(App(storage)).outline && Window(App(probe)).outline == window.outline)
  }

  @Test(arguments: [true, false]) func aWaitingLinkIsDroppedByALogoutButNotByAClearOfScreens(logsOut: Bool)
    async throws
  {
    let window = Window(App(storage), showing: .stack(Login()), link: Destination(Home(), pushing: [Detail(id: 9)]))
    try await window.app.saved.clear { logsOut || $0 == "window-2" }
    window.navigator.setRoot(.stack(Home()))
    #expect(window.outline == (logsOut ? "*Home" : "*Home Detail9"))
  }

  @Test func aPendingSaveDoesNotFailTheEndOfATest() async {
    let window = Window(App(storage))
    let host = TestHost(window.navigator)
    window.router.push(Detail(id: 1))
    window.app.edit { $0.count = 1 }
    await host.finish()
    #expect(App(storage).state.count == 0)
    await window.app.idle()
    #expect(App(storage).state.count == 1)
  }

  @Test func eachWindowHasItsOwnSliceAndNoneIsKeptAlive() async throws {
    let app = App(storage)
    weak var navigator: Navigator?
    for id in 1...2 {
      let window = Window(app, as: "window \(id)")
      window.router.push(Detail(id: id))
      navigator = window.navigator
    }
    #expect(navigator == nil)
    try await app.saved.flush()
    for id in 1...2 { #expect(Window(App(storage), as: "window \(id)").outline == "*Home Detail\(id) | List") }
    #expect(misuse { _ = Window(app, as: "user") }.first?.problem.contains(#""user" already"#) == true)
  }

  @Test(arguments: ["7", #"{"roots":[],"selected":0,"modals":[]}"#])
  func damagedNavigationIsReportedAndTheSlicesStillLoad(json: String) {
    let window = Window(App(makeStorage(file(#""count":1,"navigation":\#(json)"#))))
    #expect(window.app.errors.values.map(\.cause) == [.damaged])
    #expect(window.outline == "*Home | List" && window.app.state.count == 1)
  }

  @Test func aRouteThatCannotBeEncodedIsReported() {
    let window = Window(App(storage))
    window.router.push(Stubborn())
    #expect(window.app.errors.values.map(\.cause) == [.encoding])
  }
}
