import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct WindowTests {
  let library = Library()
  let windows: Windows

  init() {
    windows = Windows(store: library.store, routes: library.routes) { .stack(PageRoute("home")) }
  }

  private var open: [WindowID] { windows.all.value.map(\.id) }

  private func launch(
    on application: UIApplication? = nil, restoring ids: [WindowID] = [], onOpenURL: (@MainActor (URL) -> Void)? = nil
  ) -> Desktop {
    let views = ViewTable<AnyView>()
    views.addView(PageViewModel.self) { viewModel, _ in Text(viewModel.name) }
    var ids = ids
    let load: @MainActor () async -> Void = { for id in exchange(&ids, with: []) { windows.openWindow(id) } }
    let group = NavigatorWindowGroup(windows, load: load) { NavigatorView($0, views: views) }
    return Desktop(onOpenURL.map(group.onOpenURL) ?? group, application: application)
  }

  private func rest(_ desktop: Desktop) async {
    for _ in 0..<2 {
      repeat { await ManualClock.ofTest().settle() } while desktop.advance()
      await ManualClock.ofTest().advance(by: .seconds(1))
    }
  }

  @Test func aWindowThatTheAppOpensIsShownAndGoesWithItsAnswer() async throws {
    let desktop = launch()
    let answers = Log<Int?>()
    desktop.open()
    await rest(desktop)
    let router = try #require(windows.front?.top.router)
    router.lifetime.run { answers.add(await router.present(QuestionRoute(), as: .window)) }
    await rest(desktop)
    #expect(desktop.windows.map(\.renderer?.texts) == [["home"], ["question"]])
    windows.front?.page?.finish(7)
    await rest(desktop)
    #expect(answers.values == [7] && desktop.windows.count == 1)
  }

  @Test func theFrontWindowIsTheOneWithTheFocusThoughAllAreActive() async {
    let application = UIApplication()
    let current: @MainActor () -> UIApplication = { application }
    await UIApplication.current.withValue(current) {
      let desktop = launch(on: application)
      for _ in 0..<2 {
        desktop.open()
        await rest(desktop)
      }
      let both = open
      desktop.open(both[0])
      await rest(desktop)
      #expect(open == both.reversed())
      windows[both[1]]?.bringToFront()
      await rest(desktop)
      #expect(desktop.windows.map(\.value) == both.map(AnyHashable.init))
    }
  }

  @Test func theLinkThatLaunchedTheAppArrivesOnceThereIsAWindow() async {
    let links = Log<String>()
    let desktop = launch(restoring: [WindowID("saved")]) { links.add("\($0.lastPathComponent) in \(open)") }
    let window = desktop.open()
    for name in ["a", "b"] { window.renderer?.open(URL(filePath: name)) }
    await rest(desktop)
    window.renderer?.open(URL(filePath: "c"))
    #expect(links.values == ["a in [saved]", "b in [saved]", "c in [saved]"])
  }

  @Test func aLinkThatOpensAnotherSceneArrivesWithThatInFront() async {
    let fronts = Log<WindowID?>()
    let desktop = launch { _ in fronts.add(windows.front?.id) }
    desktop.open()
    await rest(desktop)
    let second = desktop.open()
    second.renderer?.open(URL(filePath: "a"))
    await rest(desktop)
    #expect(open.count == 2 && fronts.values == [second.value as? WindowID])
  }

  @Test func aLinkThatNoHandlerCanGetIsReported() async {
    let desktop = launch()
    let window = desktop.open()
    let early = misuse { window.renderer?.open(URL(filePath: "a")) }
    await rest(desktop)
    let late = misuse { window.renderer?.open(URL(filePath: "a")) }
    #expect(early.count == 1 && late.isEmpty)
  }

  @Test func withNoCallbackAtAllAWindowStillOpensAndCloses() async {
    let desktop = launch()
    desktop.nextMishap = { .dropped }
    let window = desktop.open()
    await rest(desktop)
    #expect(window.renderer?.texts == ["home"])
    window.close()
    await rest(desktop)
    #expect(open.isEmpty)
  }

  @Test func aMacShowsEverySavedWindowOnce() async {
    let ids = ["a", "b", "c"].map { WindowID($0) }
    let desktop = launch(restoring: ids)
    desktop.open(ids[1])
    await rest(desktop)
    #expect(
      Set(desktop.windows.map { $0.value as? WindowID }) == Set(ids) && desktop.windows.count == 3
        && Set(open) == Set(ids))
  }

  @Test(arguments: [true, false]) func onAMacAClosedWindowComesBackOnlyToAskItsVeto(vetoes: Bool) async {
    let desktop = launch()
    let window = desktop.open()
    await rest(desktop)
    let page = windows.front?.page
    page?.vetoes.value = vetoes
    window.close()
    #expect(open.count == 1, "The app may be quitting.")
    await rest(desktop)
    await rest(desktop)
    #expect([open.count, desktop.windows.count, page?.refusals] == Array(repeating: vetoes ? 1 : 0, count: 3))
  }

  @Test func aWindowThatIsAskedForJustAfterTheUserClosedItOpensAgain() async throws {
    let desktop = launch()
    desktop.open()
    await rest(desktop)
    let router = try #require(windows.front?.top.router)
    router.present(PageRoute("note"), as: .window)
    await rest(desktop)
    desktop.windows.last?.close()
    await ManualClock.ofTest().advance(by: .milliseconds(500))
    router.present(PageRoute("note"), as: .window)
    await rest(desktop)
    #expect(desktop.windows.map(\.renderer?.texts) == [["home"], ["note"]])
  }

  @Test func onAnIPadOnlyADiscardedSceneClosesItsWindow() async {
    let application = UIApplication()
    let current: @MainActor () -> UIApplication = { application }
    await UIApplication.current.withValue(current) {
      let desktop = launch(on: application)
      let first = desktop.open()
      await rest(desktop)
      let second = desktop.open()
      await rest(desktop)
      let both = open
      windows.front?.top.router.present(PageRoute("cover"), as: .fullScreen)
      first.disconnect()
      await rest(desktop)
      #expect(open == both && second.renderer?.texts == ["cover"])
      windows.front?.top.router.close()
      await rest(desktop)
      second.close()
      await rest(desktop)
      desktop.open(both[0])
      await rest(desktop)
      #expect(open == [both[0]] && first.renderer?.texts == ["home"])
    }
  }
}
