import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct HostTests {
  let library = Library()
  let views = PageController.views
  let navigator: Navigator
  let window: UIWindow

  init() async {
    navigator = library.navigator()
    window = UIWindow.showing(NavigatorViewController(navigator, views: views))
    await window.rest()
  }

  private func push(_ names: String...) async {
    for name in names { navigator.top.router.push(PageRoute(name)) }
    await window.rest()
  }

  private func present(_ name: String, as style: Presentation = .sheet) async {
    navigator.top.router.present(PageRoute(name), as: style)
    await window.rest()
  }

  @Test(arguments: [true, false]) func backAndMultiPopReachTheModel(callsPublicMethods: Bool) async {
    await push("a", "b", "c")
    window.topStack.goBack(callsPublicMethods: callsPublicMethods)
    await window.rest()
    #expect(navigator.names == ["home", "a", "b"])
    window.topStack.goBack(by: 2, callsPublicMethods: callsPublicMethods)
    await window.rest()
    #expect(navigator.names == ["home"])
  }

  @Test func aPopWithNoCallbackIsNoticedWithinASecond() async {
    await push("a")
    window.topStack.goBackSilently()
    await ManualClock.ofTest().advance(by: .seconds(1))
    #expect(navigator.names == ["home"])
  }

  @Test func anAbandonedSwipeEndsNothingAndAPushThatWaitedFollows() async {
    await push("a")
    let swipe = window.topStack.beginSwipeBack()
    await push("b")
    #expect(navigator.names == ["home", "a", "b"])
    swipe.end(isCancelled: true)
    await window.rest()
    #expect(window.titles == ["home", "a", "b"])
  }

  @Test func removingAScreenKeepsThoseOverItAndTheAppsOwnControllers() async {
    await push("a")
    let removed = navigator.top.router
    await push("b")
    window.topStack.pushViewController(UIViewController(), animated: false)
    let before = window.topStack.viewControllers
    removed.removeFromStack()
    await window.rest()
    #expect(window.topStack.viewControllers.elementsEqual([before[0], before[2], before[3]], by: ===))
  }

  @Test func addingATabKeepsTheOthersControllersAndTheirModal() async {
    navigator.setRoot(.tabs([PageRoute("one"), PageRoute("two")]))
    await present("form")
    let tab = window.roots[0]
    let form = window.topStack.viewControllers[0]
    navigator.setTabs([PageRoute("new"), PageRoute("one")])
    await window.rest()
    #expect(window.roots[1] === tab && window.tabs?.selectedIndex == 1 && window.topStack.viewControllers[0] === form)
  }

  @Test func aStepDoesNotUndoAPopThatHasNotBeenReportedYet() async {
    await push("a")
    window.topStack.beginSwipeBack().end()
    await push("b")
    #expect(window.titles == ["home"] && navigator.names == ["home"])
  }

  @Test func aSwipeDownAndADismissalInCodeBothReachTheModel() async {
    await present("sheet")
    window.modals[0].beginSwipeDown()?.end()
    await window.rest()
    #expect(navigator.names == ["home"])
    await present("sheet")
    window.page?.dismiss(animated: true)
    await window.rest()
    #expect(navigator.names == ["home"])
  }

  @Test func aVetoBlocksTheSwipeDownAndTellsTheScreen() async {
    await present("sheet")
    navigator.page?.vetoes.value = true
    #expect(window.modals[0].beginSwipeDown() == nil)
    await window.rest()
    #expect(navigator.page?.refusals == 1 && window.titles == ["sheet"])
  }

  @Test func aScreensOwnIsModalInPresentationHolds() async {
    await present("sheet")
    window.page?.isModalInPresentation = true
    #expect(window.modals[0].beginSwipeDown() == nil)
    await window.rest()
    #expect(window.titles == ["sheet"])
  }

  @Test func aVetoedBackButtonAsksAndAVetoedSwipeBringsTheSameControllerBack() async {
    await push("a")
    let controller = window.page
    let own = UIAction { _ in }
    controller?.navigationItem.backAction = own
    navigator.page?.vetoes.value = true
    window.topStack.goBack()
    #expect(navigator.page?.refusals == 1 && window.titles == ["home", "a"])

    window.topStack.beginSwipeBack().end()
    await window.rest()
    #expect(navigator.page?.refusals == 2 && window.page === controller)
    navigator.page?.vetoes.value = false
    #expect(controller?.navigationItem.backAction === own)
  }

  @Test func anAlertThatDisappearsBeforeItsHandlerRunsStillGivesItsButton() async throws {
    let answers = Log<AlertButton?>()
    let router = navigator.top.router
    router.lifetime.run {
      answers.add(await router.alert("First", buttons: [.cancel, .init("Delete", role: .destructive)]))
    }
    await window.rest()
    router.alert("Second", button: .ok) as Void
    let alert = try #require(window.alert)
    #expect(alert.actions.map(\.style) == [.cancel, .destructive])
    alert.tap(alert.actions[1])
    await window.rest()
    #expect(answers.values.map(\.?.title) == ["Delete"] && window.alert?.title == "Second")
  }

  @Test func oneLinkDismissesSwitchesTabPushesAndPresents() async {
    navigator.setRoot(.tabs([PageRoute("left"), PageRoute("right")]))
    await present("old")
    navigator.open(
      Destination(PageRoute("right"), pushing: [PageRoute("a")], presenting: PageRoute("new"), as: .fullScreen))
    await window.rest()
    #expect(window.tabs?.selectedIndex == 1 && window.roots.map(\.viewControllers.count) == [1, 2])
    #expect(window.roots.map(\.tabBarItem.title) == ["left", "right"])
    #expect(window.titles == ["new"] && window.modals.map(\.presentationController?.style) == [.fullScreen])
  }

  @Test func aNewRootUnderTwoModalsFreesEveryController() async {
    weak let home = window.page
    await present("one", as: .fullScreen)
    weak let one = window.page
    await present("two")
    weak let two = window.page
    navigator.setRoot(.stack(PageRoute("login")))
    await window.rest()
    #expect(window.titles == ["login"] && home == nil && one == nil && two == nil)
  }

  @Test func theAppsOwnPushesAndPresentationsAreLeftAlone() async {
    window.topStack.pushViewController(PageController("own"), animated: true)
    await push("a")
    #expect(window.titles == ["home", "own", "a"])
    let own = PageController("own modal")
    window.page?.present(own, animated: true)
    await present("sheet")
    #expect(window.modals.last?.presentingViewController === own)
    navigator.setRoot(.stack(PageRoute("login")))
    await window.rest()
    #expect(window.chain.count == 1)
  }

  @Test func theNavigationDelegateStaysTheApps() async {
    let delegate = OwnDelegate()
    let navigator = library.navigator()
    let window = UIWindow.showing(NavigatorViewController(navigator, views: views) { $0.delegate = delegate })
    await window.rest()
    navigator.top.router.push(PageRoute("a"))
    await window.rest()
    #expect(window.topStack.delegate === delegate && delegate.calls == ["will show a", "did show a"])
  }

  @Test func aModalOfTheFirstStateWaitsForTheWindow() async {
    let navigator = library.navigator()
    navigator.top.router.present(PageRoute("sheet"))
    let window = UIWindow.showing(NavigatorViewController(navigator, views: views))
    await window.rest()
    #expect(window.titles == ["sheet"])
  }

  @Test func theRootIsThereWhileItsControllerIsInATransition() {
    let controller = NavigatorViewController(library.navigator(), views: views)
    let swipe = window.topStack.beginSwipeBack()
    window.topStack.addChild(controller)
    #expect(controller.view != nil && controller.children.first is UINavigationController)
    swipe.end(isCancelled: true)
  }

  @Test func aSystemControllerIsPresentedAsItIsAndEndsWhenItDismissesItself() async {
    views.addSystemController(PageViewModel.self) { viewModel, _ in
      UIActivityViewController(activityItems: [viewModel.name], applicationActivities: nil)
    }
    await present("share")
    #expect(window.chain.last is UIActivityViewController && navigator.names == ["home", "share"])
    #expect(window.chain.last?.viewModelStore === navigator.top.viewModelStore)
    window.chain.last?.dismiss(animated: true)
    await window.rest()
    #expect(navigator.names == ["home"])
  }

  @Test func pushingASystemControllerIsReported() {
    views.addSystemController(PageViewModel.self) { _, _ in UINavigationController() }
    let reports = misuse { navigator.top.router.push(PageRoute("a")) }
    #expect(reports.map(\.remedy) == ["Open it with `router.present`, and push nothing over it."])
  }

  @Test func aHostedControllerSharesItsEntrysViewModelsEvenWhileItIsMade() async {
    let early = Log<PanelViewModel?>()
    views.add(PageViewModel.self) { _, _ in
      let controller = PageController("a")
      early.add(controller.panel)
      return controller
    }
    await push("a")
    let ofEntry: PanelViewModel? = ViewModelProvider(with: library.store).viewModel(for: navigator.top)
    #expect(ofEntry != nil && early.values[0] === ofEntry && window.page?.panel === ofEntry)
  }

  @Test func anyControllerKeepsItsViewModelsUntilItIsFreed() {
    ReMVVM.using(library.store) {
      var controller: PageController? = PageController("storyboard")
      weak let panel = controller?.panel
      #expect(panel != nil && panel === controller?.remvvm.viewModel(for: controller) as PanelViewModel?)
      controller = nil
      #expect(panel == nil)
    }
  }

  @Test func aFreedHostLetsGoOfItsNavigator() async {
    await expectReleased {
      let navigator = library.navigator(showing: .tabs([PageRoute("left"), PageRoute("right")]))
      let window = UIWindow.showing(NavigatorViewController(navigator, views: views))
      navigator.top.router.push(PageRoute("a"))
      navigator.top.router.present(PageRoute("sheet"))
      await window.rest()
      return navigator
    }
  }
}
