import ReMVVMTesting
import ReMVVMUIKit
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct SplitViewTests {
  let library = Library()
  let navigator: Navigator
  let root: NavigatorViewController
  let window = UIWindow()

  init() {
    navigator = library.navigator()
    root = NavigatorViewController(navigator, views: PageController.views)
    root.makeColumnPlaceholder = { PageController("no \($0)") }
    window.rootViewController = root
  }

  private func show(isNarrow: Bool = false) async {
    window.isNarrow = isNarrow
    window.makeKeyAndVisible()
    await window.rest()
  }

  @Test(arguments: [true, false]) func emptyColumnsShowPlaceholders(hasContentColumn: Bool) async {
    navigator.setRoot(.stack(SidebarRoute(hasContentColumn: hasContentColumn)))
    await show()
    #expect(window.columns == [["sidebar"]] + (hasContentColumn ? [["no content"]] : []) + [["no detail"]])
  }

  @Test func aChangeOfWidthMovesTheSameControllersAtOnce() async {
    navigator.showListAndDetail().detail.push(PageRoute("more"))
    await show()
    let more = window.page
    let state = navigator.state
    window.topStack.pushViewController(PageController("own"), animated: false)
    window.isNarrow = true
    #expect(window.columns == [["sidebar", "list", "detail", "more", "own"]])
    window.isNarrow = false
    #expect(window.columns == [["sidebar"], ["list"], ["detail", "more", "own"]])
    await window.rest()
    #expect(navigator.state == state && window.topStack.viewControllers[1] === more)
  }

  @Test func aWindowThatStartsNarrowGoesBackThroughTheColumns() async {
    navigator.showListAndDetail()
    await show(isNarrow: true)
    window.topStack.goBack()
    await window.rest()
    window.isNarrow = false
    #expect(navigator.names == ["sidebar", "list"] && window.columns == [["sidebar"], ["list"], ["no detail"]])
  }

  @Test func aSwipeThatIsAbandonedAfterARotationClosesNothing() async {
    navigator.showListAndDetail()
    await show(isNarrow: true)
    let swipe = window.topStack.beginSwipeBack()
    window.isNarrow = false
    swipe.end(isCancelled: true)
    await window.rest()
    #expect(window.columns == [["sidebar"], ["list"], ["detail"]])
  }

  @Test func aColumnsFirstScreenAsksItsVetoOnlyWhileItHasABackButton() async {
    navigator.showListAndDetail()
    await show()
    navigator.page?.vetoes.value = true
    #expect(window.page?.navigationItem.backAction == nil)
    window.isNarrow = true
    window.topStack.goBack()
    #expect(navigator.page?.refusals == 1 && window.titles == ["sidebar", "list", "detail"])
  }

  @Test func aSplitViewIsFreedWithItsScreens() async {
    navigator.showListAndDetail()
    await show()
    weak let split = window.selectedRoot
    weak let detail = window.page
    navigator.setRoot(.stack(PageRoute("login")))
    await window.rest()
    #expect(split == nil && detail == nil)
  }
}
