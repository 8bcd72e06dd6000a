import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct HostTests {
  let library = Library()
  let views = ViewTable<AnyView>()
  let made = Log<String>()
  let navigator: Navigator
  let renderer: Renderer

  init() {
    views.add(PageViewModel.self) { [made] viewModel, _ in
      made.add(viewModel.name)
      return AnyView(Text(viewModel.name))
    }
    navigator = library.navigator()
    renderer = Renderer(NavigatorView(navigator, views: views))
  }

  private var stack: Level.Stack { renderer.top.stacks[0] }

  private func push(_ names: String...) async {
    for name in names { navigator.top.router.push(PageRoute(name)) }
    await renderer.rest()
  }

  private func present(_ names: String..., as style: Presentation = .sheet) async {
    for name in names { navigator.top.router.present(PageRoute(name), as: style) }
    await renderer.rest()
  }

  @Test func aPathWritePopsSeveralScreensAndEachViewIsMadeOnce() async {
    await push("a", "b", "c")
    stack.pop(0)()
    #expect(navigator.names == ["home", "a", "b", "c"])
    stack.pop(2)()
    await renderer.rest()
    #expect(navigator.names == ["home", "a"] && made.values == ["home", "a", "b", "c"])
  }

  @Test func aRepeatedPathWriteDoesNotCloseTheNextScreen() async {
    await push("a")
    let write = stack.pop(1)
    write()
    navigator.top.router.push(PageRoute("b"))
    write()
    await renderer.rest()
    #expect(navigator.names == ["home", "b"] && renderer.texts == ["b"])
  }

  @Test func aLateSheetWriteDoesNotCloseTheNextSheet() async {
    await present("first")
    let late = renderer.top.swipeAway?() ?? []
    navigator.top.router.close()
    await present("second")
    for write in late { write() }
    await renderer.rest()
    #expect(late.count == 2 && navigator.names == ["home", "second"] && renderer.texts == ["second"])
  }

  @Test(arguments: [true, false]) func aSwipeDownReachesTheModelInEitherOrder(isReversed: Bool) async {
    await present("sheet")
    let writes = renderer.top.swipeAway?() ?? []
    for write in isReversed ? writes.reversed() : writes { write() }
    await present("next")
    #expect(navigator.names == ["home", "next"] && renderer.texts == ["next"])
  }

  @Test func withNoCallbackAtAllItStillShowsAndPopsScreens() async {
    let renderer = Renderer(NavigatorView(navigator, views: views)) { .dropped }
    navigator.top.router.push(PageRoute("a"))
    await renderer.rest()
    #expect(renderer.texts == ["a"])
    renderer.top.stacks[0].pop(1)()
    #expect(navigator.names == ["home"])
  }

  /// The first chance is that of a refusal, and the second that of the modal's `onAppear`.
  @Test(arguments: [[.dropped], [nil, .dropped], [nil, .late], [.dropped, .dropped]] as [[Mishap?]])
  func aModalThatIsRefusedOrNotSeenToAppearIsPresentedAgain(mishaps: [Mishap?]) async {
    var mishaps = mishaps[...]
    renderer.nextMishap = { mishaps.popFirst() ?? nil }
    await present("one", "two")
    await renderer.rest()
    #expect(renderer.levels.count == 3 && renderer.texts == ["two"] && made.values == ["home", "one", "two"])
  }

  @Test func aLatePathWriteDoesNotCloseALaterScreen() async {
    await push("a")
    let write = stack.pop(1)
    write()
    await push("b")
    write()
    #expect(navigator.names == ["home", "b"])
  }

  @Test func anAlertThatGoesWithNoActionComesBack() async throws {
    navigator.top.router.alert("Notice", button: .ok) as Void
    await renderer.rest()
    try #require(renderer.top.alert).writeFalse()
    for _ in 0..<2 { await renderer.rest() }
    #expect(renderer.top.alert?.title == "Notice")
  }

  @Test func modalsOpenAndCloseOneLevelAtATime() async {
    await present("one", as: .fullScreen)
    await present("two", "three")
    #expect(renderer.levels.map(\.isCovering) == [false, true, false, false])
    navigator.setRoot(.stack(PageRoute("login")))
    await renderer.rest()
    #expect(renderer.levels.count == 1 && renderer.texts == ["login"])
  }

  @Test(arguments: [true, false]) func anAlertGivesItsButtonAndTheNextOneSurvives(isFalseFirst: Bool) async throws {
    let answers = Log<AlertButton?>()
    let router = navigator.top.router
    router.lifetime.run { answers.add(await router.alert("First", message: "Sure?", buttons: [.cancel, .ok])) }
    await renderer.rest()
    router.alert("Second", button: .ok) as Void
    let alert = try #require(renderer.top.alert)
    #expect(alert.content.texts == ["Sure?"])
    let writes = [alert.writeFalse, { alert.content.buttons[1].tap() }]
    for write in isFalseFirst ? writes : writes.reversed() {
      write()
      await renderer.rest()
    }
    #expect(answers.values == [.ok] && renderer.top.alert?.title == "Second")
  }

  @Test func aVetoReplacesTheBackButtonAndBlocksTheSwipeDown() async throws {
    await present("sheet")
    await push("form")
    navigator.page?.vetoes.value = true
    await renderer.rest()
    #expect(renderer.top.isDismissDisabled && renderer.top.topPage.hidesBackButton)
    try await renderer.tap("chevron.backward")
    #expect(navigator.page?.refusals == 1 && renderer.texts == ["form"])

    navigator.page?.vetoes.value = false
    await renderer.rest()
    #expect(!renderer.top.isDismissDisabled && renderer.top.topPage.buttons.isEmpty)
  }

  @Test func aVetoedSheetThatWasDismissedComesBack() async {
    await present("sheet")
    navigator.page?.vetoes.value = true
    for write in renderer.top.swipeAway?() ?? [] { write() }
    await renderer.rest()
    #expect(navigator.page?.refusals == 1 && renderer.texts == ["sheet"])
  }

  @Test func tabsHaveLabelsAndTheirSelectionGoesBothWays() async {
    let navigator = library.navigator(showing: .tabs([PageRoute("left"), PageRoute("right")]))
    let renderer = Renderer(NavigatorView(navigator, views: views) { Text(($0 as? PageRoute)?.name ?? "") })
    #expect(renderer.top.tabs.map(\.title) == ["left", "right"])
    for _ in 0..<2 { renderer.top.tabs[1].select() }
    #expect(navigator.state.selectedIndex == 1 && navigator.page?.tabTaps == 0)
    navigator.selectTab(PageRoute("left"))
    await renderer.rest()
    #expect(renderer.texts == ["left"])
  }

  @Test func tabsReplaceAStackAndAStackReplacesThem() async {
    navigator.setRoot(.tabs([PageRoute("left"), PageRoute("right")]))
    await renderer.rest()
    renderer.top.tabs[1].select()
    await push("pushed")
    #expect(renderer.top.tabs.count == 2 && renderer.texts == ["pushed"])

    navigator.setRoot(.stack(PageRoute("login")))
    await renderer.rest()
    #expect(renderer.top.tabs.isEmpty && renderer.texts == ["login"])
  }

  @Test func aSheetGivesItsAnswerToTheScreenThatAwaitsIt() async {
    let answers = Log<Int?>()
    let router = navigator.top.router
    router.lifetime.run { answers.add(await router.present(QuestionRoute())) }
    await renderer.rest()
    #expect(renderer.levels.count == 2 && renderer.texts == ["question"])

    navigator.page?.finish(7)
    await renderer.rest()
    #expect(answers.values == [7] && renderer.levels.count == 1)
  }

  @Test func aFreedViewLetsGoOfItsNavigator() async {
    await expectReleased {
      let navigator = library.navigator()
      navigator.top.router.present(PageRoute("sheet"))
      await Renderer(NavigatorView(navigator, views: views)).rest()
      return navigator
    }
  }
}
