import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

private struct AnchoredView: View {
  let name: String
  let hasAnchor: ValueSignal<Bool>

  var body: some View {
    Text(name)
    if hasAnchor.value { Color.clear.presentationAnchor("move").position(x: 50, y: 70) }
  }
}

private struct Passcode: LockRoute {}

@MainActor @Suite(.remvvm) struct PresentationTests {
  let library = Library()
  let views = ViewTable<AnyView>()
  let hasAnchor = ValueSignal(true)
  let answers = Log<String?>()
  let navigator: Navigator
  let renderer: Renderer

  init() async {
    views.addView(PageViewModel.self) { [hasAnchor] viewModel, _ in
      AnchoredView(name: viewModel.name, hasAnchor: hasAnchor)
    }
    navigator = library.navigator()
    renderer = Renderer(NavigatorView(navigator, views: views))
    await renderer.rest()
  }

  private func present(as presentation: Presentation = .sheet) async {
    navigator.top.router.present(PageRoute("modal"), as: presentation)
    await renderer.rest()
  }

  private func ask(_ question: @escaping @MainActor (Router<any Route>) async -> String?) async {
    let router = navigator.top.router
    router.lifetime.run { answers.add(await question(router)) }
    await renderer.rest()
  }

  @Test func aPopoverPointsAtItsAnchorAndSurvivesACover() async {
    await present(as: .popover(from: "move"))
    await present(as: .fullScreen)
    navigator.top.router.close()
    await renderer.rest()
    #expect(renderer.levels.map(\.popoverSource) == [nil, CGPoint(x: 50, y: 70)])
    for write in renderer.top.swipeAway?() ?? [] { write() }
    #expect(navigator.names == ["home"])
  }

  @Test func withNoAnchorAPopoverIsASheet() async {
    hasAnchor.value = false
    await renderer.rest()
    await present(as: .popover(from: "move"))
    #expect(renderer.top.popoverSource == nil && renderer.top.isFormSheet && renderer.texts == ["modal"])
  }

  @Test(arguments: [true, false]) func whatPointsAtAViewOutlastsIt(isDialog: Bool) async {
    await ask { router in
      if isDialog { return await router.choose("Move", among: ["a"], from: "move") { AlertButton($0) } }
      return await router.present(QuestionRoute(), as: .popover(from: "move"))?.description
    }
    #expect(answers.values == [])
    hasAnchor.value = false
    await renderer.rest()
    #expect(answers.values == [] && (renderer.top.alert?.source ?? renderer.top.popoverSource) == CGPoint(x: 50, y: 70))
  }

  @Test(arguments: [true, false], [true, false])
  func aChangeOfWidthKeepsASplitViewsPopoverOrDialog(isDialog: Bool, startsNarrow: Bool) async {
    renderer.environment.horizontalSizeClass = startsNarrow ? .compact : .regular
    navigator.setRoot(.stack(SidebarRoute(hasContentColumn: false)))
    await renderer.rest()
    await ask { router in
      if isDialog { return await router.choose("Move", among: ["a"], from: "move") { AlertButton($0) } }
      return await router.present(QuestionRoute(), as: .popover(from: "move"))?.description
    }
    for isNarrow in [!startsNarrow, startsNarrow] {
      renderer.environment.horizontalSizeClass = isNarrow ? .compact : .regular
      await renderer.rest()
      await ManualClock.ofTest().advance(by: .seconds(1))
      #expect(answers.values == [])
      #expect(isDialog ? renderer.top.alert?.title == "Move" : renderer.texts == ["question"])
    }
  }

  @Test func aLockHidesWhatItCovers() async {
    library.routes.screen(Passcode.self) { PageViewModel("lock", router: $0) }
    await present(as: .sheet)
    navigator.present(Passcode())
    await renderer.rest()
    #expect(renderer.levels.map(\.isHidden) == [true, true, false])
    navigator.entry(navigator.state.topStack.top.id)?.router.close()
    await renderer.rest()
    #expect(renderer.levels.map(\.isHidden) == [false, false])
  }

  @Test func sheetsThatCloseTogetherDoNotShowOnTheWay() async {
    for _ in 0..<3 { await present(as: .sheet) }
    navigator.setRoot(.stack(PageRoute("login")))
    repeat { await ManualClock.ofTest().settle() } while renderer.advance()
    #expect(renderer.levels.map(\.isHidden) == [false, true, true])
    await renderer.rest()
    #expect(renderer.texts == ["login"])
  }

  @Test func aSheetOpensAtItsFirstDetentAndCanComeWithNoAnimation() async {
    await present(as: .sheet(detents: [.height(100), .medium, .fraction(0.9)]))
    #expect(renderer.top.detents?.all == [.height(100), .medium, .fraction(0.9)])
    #expect(renderer.top.detents?.selected == .height(100) && renderer.top.wasAnimated)
    navigator.top.router.withoutAnimation.present(PageRoute("second"))
    await renderer.rest()
    #expect(renderer.top.detents == nil && !renderer.top.wasAnimated)
  }

  @Test(arguments: ["move", nil]) func aDialogShowsItsTitleAndTellsEqualTitlesApart(anchor: String?) async throws {
    await ask { await $0.choose("Move to", among: ["a", "b"], from: anchor) { _ in AlertButton("Same") } }
    let dialog = try #require(renderer.top.alert)
    #expect(dialog.isDialog && dialog.title == "Move to" && dialog.content.buttons.count == 3)
    #expect(dialog.source == (anchor == nil ? CGPoint(x: 300.5, y: 400.5) : CGPoint(x: 50, y: 70)))
    dialog.content.buttons[1].tap()
    await renderer.rest()
    #expect(answers.values == ["b"])
  }

  @Test func aPromptAnswersWithWhatWasTyped() async throws {
    let fields = [AlertField("Name", text: "Ada"), AlertField("Password", isSecure: true)]
    await ask { await $0.prompt("Log in", fields: fields)?.joined(separator: ":") }
    let page = try #require(renderer.top.alert?.content)
    page.fields["Password"]?.wrappedValue = "secret"
    page.buttons[1].tap()
    await renderer.rest()
    #expect(answers.values == ["Ada:secret"] && page.secureFields == ["Password"])
  }

  @Test func theSystemsOwnCancelGivesNilAndTheNextAlertStays() async throws {
    await ask { await $0.alert("First", buttons: [AlertButton("Delete", role: .destructive)])?.title }
    await ask { await $0.alert("Second", buttons: [.ok])?.title }
    try #require(renderer.top.alert?.content.buttons.first { $0.title == "Cancel" }).tap()
    await ManualClock.ofTest().advance(by: .seconds(5))
    await renderer.rest()
    #expect(answers.values == [nil] && renderer.top.alert?.title == "Second")
  }

  @Test func aScreensOwnModifiersHoldWithNoVeto() async {
    await present()
    views.addView(PageViewModel.self) { _, _ in Text("own").interactiveDismissDisabled().navigationBarBackButtonHidden()
    }
    navigator.top.router.push(PageRoute("own"))
    await renderer.rest()
    #expect(renderer.top.isDismissDisabled && renderer.top.topPage.hidesBackButton)
  }

  @Test(arguments: [true, false]) func aSystemControllerIsPresentedByUIKitAndFreedWithItsEntry(byUser: Bool) async {
    views.addSystemController(PageViewModel.self) { _, _ in
      UIActivityViewController(activityItems: [], applicationActivities: nil)
    }
    await present()
    await ManualClock.ofTest().advance(by: .seconds(60))
    weak let controller = renderer.window.chain.last as? UIActivityViewController
    #expect(controller != nil && renderer.levels.count == 1 && navigator.names == ["home", "modal"])
    navigator.entry(navigator.state.entries[0].id)?.router.alert("Waiting", button: .ok) as Void?
    if byUser { controller?.dismiss(animated: true) } else { navigator.top.router.close() }
    await renderer.rest()
    await ManualClock.ofTest().advance(by: .milliseconds(250))
    await renderer.rest()
    #expect(controller == nil && navigator.names == ["home"] && renderer.top.alert?.title == "Waiting")
  }

  @Test func pushingASystemControllerIsReported() {
    views.addSystemController(PageViewModel.self) { _, _ in UIViewController() }
    let reports = misuse { navigator.top.router.push(PageRoute("a")) }
    #expect(reports.map(\.remedy) == ["Open it with `router.present`."])
  }

  @Test func aTabHasABadgeAndReportsATapWhileItIsSelected() async {
    let navigator = library.navigator(showing: .tabs([PageRoute("left"), PageRoute("right")]))
    let loans = library.store.select(\.loans)
    let renderer = Renderer(
      NavigatorView(navigator, views: views).tabBadge {
        $0 as? PageRoute == PageRoute("right") ? "\(loans.value)" : nil
      })
    library.store.dispatch(action: Borrow())
    for _ in 0..<2 {
      renderer.top.tabs[1].select()
      await renderer.rest()
    }
    #expect(renderer.top.tabs.map(\.badge) == [nil, "1"] && navigator.page?.tabTaps == 1)
  }
}
