import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

private struct Passcode: LockRoute {}

@MainActor @Suite(.remvvm) struct PresentationTests {
  let library = Library()
  let views = PageController.views
  let navigator: Navigator
  let window: UIWindow
  let button = UIBarButtonItem()
  let answers = Log<String?>()

  init() async {
    navigator = library.navigator()
    window = UIWindow.showing(NavigatorViewController(navigator, views: views))
    await window.rest()
    window.page?.setPresentationAnchor("move", to: button)
  }

  private var top: UIViewController { window.chain[window.chain.count - 1] }

  private func present(as presentation: Presentation) async {
    navigator.top.router.present(PageRoute("modal"), as: presentation)
    await window.rest()
  }

  private func ask(_ question: @escaping @MainActor (Router<any Route>) async -> String?) async {
    let router = navigator.top.router
    router.lifetime.run { answers.add(await question(router)) }
    await window.rest()
  }

  @Test func aLockHidesWhatItCoversBeforeItCanAppear() async {
    library.routes.screen(Passcode.self) { PageViewModel("lock", router: $0) }
    let covered = window.page?.navigationController?.view
    navigator.top.router.push(PageRoute("secret"))
    navigator.present(Passcode())
    #expect(covered?.isHidden == true)
    await window.rest()
    #expect(covered?.isHidden == true && window.chain.count == 2 && !top.view.isHidden)
    navigator.entry(navigator.state.topStack.top.id)?.router.close()
    await window.rest()
    #expect(covered?.isHidden == false && window.chain.count == 1)
  }

  @Test func aPopoverPointsAtItsAnchorAndATapOutsideClosesItOrAsksItsVeto() async {
    await present(as: .popover(from: "move"))
    #expect(top.popoverPresentationController?.sourceItem === button)
    navigator.page?.vetoes.value = true
    #expect(top.beginSwipeDown() == nil && navigator.page?.refusals == 1)
    window.isNarrow = true
    #expect(top.beginSwipeDown() == nil && navigator.page?.refusals == 2)
    navigator.page?.vetoes.value = false
    top.beginSwipeDown()?.end()
    await window.rest()
    #expect(navigator.names == ["home"])
  }

  @Test(arguments: ["unknown", "removed"]) func aPopoverWithNoAnchorOnTheScreenIsAFormSheet(name: String) async {
    let removed = UIView()
    window.page?.setPresentationAnchor("removed", to: removed)
    await present(as: .popover(from: name))
    #expect(top.presentationController?.style == .formSheet && removed.window == nil)
  }

  @Test func ofTwoColumnsWithOneAnchorNameThePresentersIsUsed() async {
    let routers = navigator.showListAndDetail()
    await window.rest()
    let pages = window.stacks(of: window.selectedRoot).map { $0.viewControllers[0] }
    for page in pages { page.setPresentationAnchor("move", to: page.view) }
    routers.list.present(PageRoute("modal"), as: .popover(from: "move"))
    await window.rest()
    #expect(top.popoverPresentationController?.sourceItem === pages[1].view)
  }

  @Test(arguments: [true, false]) func detentsAreSortedAndTheFirstIsSelected(isPopover: Bool) async {
    let detents: [Presentation.Detent] = [.medium, .large, .height(100), .fraction(0.25), .medium]
    await present(as: isPopover ? .popover(from: "move", detents: detents) : .sheet(detents: detents))
    let sheet =
      isPopover
      ? top.popoverPresentationController?.adaptiveSheetPresentationController : top.sheetPresentationController
    #expect(sheet?.heights == [100, 190, 380, 760] && sheet?.selectedHeight == 380)
  }

  @Test func detentsAreInOrderForTheSheetsRoomAndNotTheWindowsHeight() async {
    await present(as: .sheet(detents: [.height(390), .medium, .large, .height(780)]))
    #expect(top.sheetPresentationController?.heights == [380, 390, 760, 760])
  }

  @Test func aModalCanComeWithNoAnimation() async {
    navigator.top.router.withoutAnimation.present(PageRoute("modal"))
    await window.rest()
    #expect(top.wasPresentedAnimated == false)
  }

  @Test(arguments: [UIUserInterfaceIdiom.pad, .phone], ["move", nil])
  func aDialogPointsAtItsAnchorAndWithoutOneOnlyAnIPadCentresIt(idiom: UIUserInterfaceIdiom, anchor: String?)
    async throws
  {
    window.idiom = idiom
    await ask { await $0.choose("Move to", among: ["a", "b"], from: anchor) { _ in AlertButton("Same") } }
    let dialog = try #require(window.alert)
    let popover = dialog.popoverPresentationController
    #expect(popover?.sourceItem === (anchor == nil ? nil : button))
    #expect((popover?.sourceView != nil) == (anchor == nil && idiom == .pad))
    #expect(dialog.visibleActions.count == (anchor == nil && idiom == .phone ? 3 : 2))
    dialog.tap(dialog.actions[1])
    await window.rest()
    #expect(answers.values == ["b"])
  }

  @Test(arguments: [UIUserInterfaceIdiom.pad, .phone])
  func onlyAnIPadCentresAShareSheet(idiom: UIUserInterfaceIdiom) async {
    window.idiom = idiom
    views.addSystemController(PageViewModel.self) { _, _ in
      UIActivityViewController(activityItems: [], applicationActivities: nil)
    }
    await present(as: .sheet)
    #expect(top.popoverPresentationController?.hasAnchor == (idiom == .pad))
  }

  @Test func aSystemControllerThatNeverAppearsEndsItsEntry() async {
    views.addSystemController(PageViewModel.self) { _, _ in
      UIActivityViewController(activityItems: [], applicationActivities: nil)
    }
    navigator.top.router.present(PageRoute("share"))
    await ManualClock.ofTest().advance(by: .seconds(9))
    #expect(navigator.names == ["home", "share"])
    await ManualClock.ofTest().advance(by: .seconds(1))
    #expect(navigator.names == ["home"])
  }

  @Test func aPromptAnswersWithWhatWasTyped() async throws {
    let fields = [AlertField("Name", text: "Ada"), AlertField("Password", isSecure: true)]
    await ask { await $0.prompt("Log in", fields: fields)?.joined(separator: ":") }
    let prompt = try #require(window.alert)
    #expect(prompt.textFields?.map(\.isSecureTextEntry) == [false, true])
    prompt.textFields?[1].type("secret")
    prompt.tap(try #require(prompt.preferredAction))
    await window.rest()
    #expect(answers.values == ["Ada:secret"])
  }

  @Test func anAlertThatIsTakenAwayGivesNilAndTheNextIsShown() async {
    await ask { await $0.alert("First", buttons: [.ok])?.title }
    await ask { await $0.alert("Second", buttons: [.ok])?.title }
    await ManualClock.ofTest().advance(by: .seconds(5))
    #expect(answers.values == [])
    window.alert?.dismiss(animated: false)
    await ManualClock.ofTest().advance(by: .milliseconds(500))
    await window.rest()
    #expect(answers.values == [nil] && window.alert?.title == "Second")
  }

  @Test func anAnsweredAlertIsFreed() async {
    await ask { await $0.prompt("Name", fields: [AlertField()])?.first }
    weak let alert = window.alert
    alert.map { $0.tap($0.actions[0]) }
    await window.rest()
    #expect(alert == nil && answers.values == [nil])
  }

  @Test(arguments: [true, false]) func anActiveSearchStallsNoAlertOrModal(hasPushed: Bool) async throws {
    let search = UISearchController(searchResultsController: nil)
    search.activate(in: try #require(window.page))
    if hasPushed { navigator.top.router.push(PageRoute("result")) }
    await ask { await $0.alert("Hello", buttons: [.ok])?.title }
    let alert = try #require(window.alert)
    alert.tap(alert.actions[0])
    await window.rest()
    await present(as: .sheet)
    #expect(answers.values == ["OK"] && window.titles == ["modal"])
    navigator.top.router.close()
    await window.rest()
    #expect(top === search)
  }
}
