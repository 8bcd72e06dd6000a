import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private struct Login: Route, Codable {}
private struct Folders: SplitRoute, Codable { var hasContentColumn: Bool { true } }
private struct Page: Route, Codable { let id: Int }

private struct Compose: RestorableRoute, Codable {
  typealias Answer = Int
  func action(forUnclaimed answer: Int) -> (any StoreAction)? { Edit<Int> { $0 = answer } }
}

private final class ComposeFlow: Coordinator {
  func start(with routes: Routes) -> any Route { Page(id: 0) }
}

@MainActor private struct Desktop {
  static let names: [String: any (Route & Codable).Type] = [
    "login": Login.self, "folders": Folders.self, "page": Page.self, "compose": Compose.self,
  ]

  let app: App<Int>
  let windows: Windows

  init(_ storage: any StateStorage, root: any Route = Folders()) {
    let routes = Routes()
    routes.screen(Login.self) { _ in }
    routes.screen(Folders.self) { _ in }
    routes.screen(Page.self) { _ in }
    routes.flow(Compose.self) { _ in ComposeFlow() }
    app = App(storage, state: 0, slices: [:])
    windows = Windows(store: app.store, routes: routes) { .stack(root) }
    app.saved.attach(windows, routes: Self.names)
  }

  /// Each window from the back, such as `Folders content:1 / 2`.
  var outline: [String] {
    windows.all.value.map { navigator in
      ([navigator.state.roots[0]] + navigator.state.modals.map(\.stack)).map { stack in
        stack.entries.map { entry in
          (entry.route as? Page).map { (entry.column.map { "\($0):" } ?? "") + "\($0.id)" }
            ?? "\(type(of: entry.route))"
        }.joined(separator: " ")
      }.joined(separator: " / ")
    }
  }
}

@Suite(.onEachStorage) @MainActor struct WindowTests {
  @Test func theFixtureIsRestoredWholeAndWrittenAlike() async throws {
    let storage = makeStorage(try fixture("windows.json"))
    let desktop = Desktop(storage)
    #expect(desktop.outline == ["Folders content:1 detail:2 / 4", "3"] && desktop.app.errors.values.isEmpty)
    let main = try #require(desktop.windows[WindowID("main")])
    #expect(main.state.modals[0].presentation == .popover(from: "new", detents: [.medium, .height(200)]))

    for id in ["main", "second"] { desktop.windows.openWindow(WindowID(id)) }
    try await desktop.app.saved.flush()
    #expect(try storage.data == fixture("windows.json"))
    TestHost(main).finishScreen(Compose(), with: 7)
    #expect(desktop.app.state == 7 && main.state.modals.isEmpty)
  }

  @Test func windowsComeBackInOrderAndAClosedOneIsForgotten() async throws {
    let storage = makeStorage()
    let desktop = Desktop(storage)
    let main = desktop.windows.openWindow()
    for id in 1...2 { main.top.router.present(Page(id: id * 111_111), as: .window) }
    desktop.windows.front?.top.router.push(Page(id: 5))
    main.top.router.show(Page(id: 3), in: .detail)
    main.lifetime.run { await main.top.router.present(Compose()) }
    main.bringToFront()
    await desktop.app.idle()
    #expect(Desktop(storage).outline == ["111111", "222222 5", "Folders detail:3 / Compose"])
    #expect(Desktop(storage).windows.front?.id == main.id)

    desktop.windows.all.value[0].top.router.close()
    desktop.windows.close(main.id)
    await desktop.app.idle()
    #expect(Desktop(storage).outline == ["222222 5"] && !storage.text.contains("111111"))
  }

  @Test func noWindowGetsPastALogin() throws {
    #expect(Desktop(makeStorage(try fixture("windows.json")), root: Login()).outline == ["Login"])
  }

  @Test func aPhonesSavedStackFillsTheColumns() {
    let pages = (1...3).map { #",{"route":"page","value":{"id":\#($0)}}"# }.joined()
    let json = #""navigation":{"modals":[],"roots":[[{"route":"folders","value":{}}\#(pages)]],"selected":0}"#
    let desktop = Desktop(makeStorage(file(json)))
    desktop.app.saved.attach(desktop.windows.openWindow(), routes: Desktop.names)
    #expect(desktop.outline == ["Folders content:1 detail:2 detail:3"])
  }

  @Test func savedWindowsAreNotKeptAliveAndStaySavedWhenFreed() async throws {
    let storage = makeStorage(try fixture("windows.json"))
    weak var navigator: Navigator?
    let app: App<Int>
    do {
      let desktop = Desktop(storage)
      desktop.windows.front?.top.router.push(Page(id: 5))
      navigator = desktop.windows.front
      app = desktop.app
    }
    await app.idle()
    #expect(navigator == nil && Desktop(storage).outline.last == "3 5")
  }
}
