import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct WalkTests {
  @Test(arguments: [false, true])
  func aRandomWalkEndsWithUIKitEqualToTheStateAndNoCallDropped(withOwnContainers: Bool) async {
    var windows: [UIWindow] = []
    await walkNavigation(seed: withOwnContainers ? 3 : 2, steps: walkSteps, opensWindows: withOwnContainers) {
      windows.append(UIWindow())
      return RandomUser($0, in: windows[windows.count - 1], withOwnContainers: withOwnContainers)
    }
    #expect(windows.flatMap(\.droppedCalls) == [])
  }
}

private final class WalkController: UIViewController {
  var viewModel: WalkViewModel?
}

@MainActor private final class RandomUser: WalkHost {
  private let window: UIWindow
  private var swipe: Transition?

  init(_ navigator: Navigator, in window: UIWindow, withOwnContainers: Bool) {
    let views = ViewTable<UIViewController>()
    views.add(WalkViewModel.self) { viewModel, _ in
      let controller = WalkController()
      controller.viewModel = viewModel
      controller.setPresentationAnchor("anchor", to: controller.view)
      return controller
    }
    self.window = window
    let root = NavigatorViewController(navigator, views: views)
    if withOwnContainers {
      root.makeNavigationController = { UINavigationController() }
      root.makeColumnPlaceholder = { _ in UIViewController() }
    }
    window.rootViewController = root
    window.makeKeyAndVisible()
  }

  /// Otherwise the window, which the test keeps, would keep the screens.
  isolated deinit {
    while completeTransition() {}
    window.rootViewController = nil
    for view in window.subviews { view.removeFromSuperview() }
  }

  var shown: WalkSnapshot {
    func ids(_ container: UIViewController) -> [NavigationID] {
      window.stacks(of: container).flatMap(\.viewControllers).compactMap { ($0 as? WalkController)?.viewModel?.id }
    }
    return WalkSnapshot(
      roots: window.containers.map(ids), selectedIndex: window.tabs?.selectedIndex ?? 0, modals: window.modals.map(ids),
      alertTitle: window.alert?.title)
  }

  func makeGesture(using random: inout some RandomNumberGenerator) {
    // The width can change in the middle of a swipe, but not while a modal comes or goes.
    if !window.isBusy, window.rootViewController?.transitionCoordinator == nil, random.below(8) == 0 {
      return window.isNarrow.toggle()
    }
    if let swipe = swipe.take() { return swipe.end(isCancelled: random.below(2) == 0) }
    guard !window.isBusy else { return }
    if let alert = window.alert { return alert.tap(alert.actions[random.below(alert.actions.count)]) }

    let columns = window.stacks(of: window.modals.last ?? window.selectedRoot)
    let stack = columns[random.below(columns.count)]
    let depth = stack.viewControllers.count
    switch random.below(6) {
    case 0 where depth > 1: stack.goBack(by: 1 + random.below(depth - 1), callsPublicMethods: random.below(2) == 0)
    case 1 where depth > 1: swipe = stack.beginSwipeBack()
    case 2: swipe = window.modals.last?.beginSwipeDown()
    case 3 where window.modals.isEmpty: window.tabs?.tapTab(random.below(window.containers.count))
    case 5 where window.modals.isEmpty: window.tabs?.selectedIndex = random.below(window.containers.count)
    case 4 where !window.modals.isEmpty:
      // A screen dismisses some of the modals in code.
      window.modals[random.below(window.modals.count)].presentingViewController?.dismiss(animated: true)
    default: break
    }
  }

  func completeTransition() -> Bool {
    guard let swipe = swipe.take() else { return window.advance() }
    swipe.end()
    return true
  }
}
