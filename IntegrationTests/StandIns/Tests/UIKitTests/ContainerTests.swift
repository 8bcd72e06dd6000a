import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

/// An app's own class, which makes itself the delegate late.
private final class OwnStack: UINavigationController, UINavigationControllerDelegate {
  var shownCount = 0

  override func viewDidLoad() {
    super.viewDidLoad()
    delegate = self
  }

  func navigationController(_: UINavigationController, didShow: UIViewController, animated: Bool) { shownCount += 1 }
}

private final class OwnTabs: UITabBarController, UITabBarControllerDelegate {
  var tapCount = 0

  override func viewDidLoad() {
    super.viewDidLoad()
    delegate = self
  }

  func tabBarController(_: UITabBarController, didSelect: UIViewController) { tapCount += 1 }
}

private final class Player: UIViewController, UIViewControllerTransitioningDelegate {
  override var supportedInterfaceOrientations: UIInterfaceOrientationMask { .landscape }
}

@MainActor @Suite(.remvvm) struct ContainerTests {
  let library = Library()
  let views = PageController.views
  let navigator: Navigator
  let root: NavigatorViewController

  init() {
    navigator = library.navigator(showing: .tabs([PageRoute("left"), PageRoute("right")]))
    root = NavigatorViewController(navigator, views: views)
  }

  private func show() async -> UIWindow {
    let window = UIWindow.showing(root)
    await window.rest()
    return window
  }

  @Test func theAppsOwnContainersReportGesturesKeepTheirDelegatesAndAreFreed() async {
    root.makeNavigationController = { OwnStack() }
    root.makeTabBarController = { OwnTabs() }
    let window = await show()
    weak let tabs = window.tabs as? OwnTabs
    tabs?.tapTab(1)
    await window.rest()
    weak let stack = window.topStack as? OwnStack
    navigator.top.router.push(PageRoute("a"))
    await window.rest()
    let before = stack?.shownCount ?? 0
    stack?.goBack(callsPublicMethods: false)
    await window.rest()
    #expect(navigator.page?.name == "right" && tabs?.tapCount == 1 && stack?.shownCount == before + 1)

    navigator.setRoot(.stack(PageRoute("login")))
    await window.rest()
    #expect(tabs == nil && stack == nil)
  }

  @Test func aTabThatIsSelectedInCodeIsReportedAndOnlyASecondTapCountsAsOne() async {
    let window = await show()
    window.tabs?.selectedIndex = 1
    await window.rest()
    #expect(navigator.page?.name == "right" && navigator.page?.tabTaps == 0)
    for index in [0, 0] { window.tabs?.tapTab(index) }
    #expect(navigator.page?.name == "left" && navigator.page?.tabTaps == 1)
  }

  @Test func aBadgeFollowsWhatItReads() async {
    let loans = library.store.select(\.loans)
    root.tabBadge = { $0 as? PageRoute == PageRoute("right") && loans.value > 0 ? "\(loans.value)" : nil }
    let window = await show()
    #expect(window.roots.map(\.tabBarItem.badgeValue) == [nil, nil])
    library.store.dispatch(action: Borrow())
    #expect(window.roots.map(\.tabBarItem.badgeValue) == [nil, "1"])
  }

  @Test func aModalTakesTheAppsOwnTransition() async {
    let transition = Player()
    root.prepareModal = { modal, route in
      if route as? PageRoute == PageRoute("own") {
        modal.modalPresentationStyle = .custom
        modal.transitioningDelegate = transition
      }
    }
    let window = await show()
    navigator.top.router.present(PageRoute("plain"))
    navigator.top.router.present(PageRoute("own"))
    await window.rest()
    #expect(window.modals.map(\.presentationController?.style) == [.automatic, .custom])
    #expect(window.modals[1].transitioningDelegate === transition)
  }

  @Test func theRootFollowsTheVisibleScreensOrientationsAndDefersToItsContent() async {
    let window = await show()
    let before = root.orientationUpdates
    views.add(PageViewModel.self) { _, _ in Player() }
    navigator.top.router.push(PageRoute("player"))
    await window.rest()
    #expect(root.supportedInterfaceOrientations == .landscape && root.orientationUpdates == before + 1)
    window.tabs?.tapTab(1)
    #expect(root.supportedInterfaceOrientations == .allButUpsideDown)
    #expect(root.childForHomeIndicatorAutoHidden === window.tabs)
    #expect(root.childForScreenEdgesDeferringSystemGestures === window.tabs)
  }
}
