import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct WalkTests {
  @Test(arguments: [(2, 0), (3, 10), (4, 40)] as [(UInt64, Int)])
  func aRandomWalkSurvivesDroppedLateAndRepeatedCallbacks(seed: UInt64, percentage: Int) async {
    var user: RandomUser?
    await walkNavigation(seed: seed, steps: walkSteps / 2) { navigator in
      let made = RandomUser(navigator, seed: seed, mishapPercentage: percentage)
      user = made
      return made
    }
    #expect(user?.renderer.faults == [])
  }
}

@MainActor private final class RandomUser: WalkHost {
  @MainActor private final class Names {
    var ids: [String: NavigationID] = [:]
  }

  let renderer: Renderer
  private let names = Names()
  private let lifetime: Lifetime
  /// A path is written before the stack is drawn again, unless it is late.
  private var pathWrites: [() -> Void] = []

  init(_ navigator: Navigator, seed: UInt64, mishapPercentage: Int) {
    var random = SeededRandom(seed: seed)
    let views = ViewTable<AnyView>()
    views.add(WalkViewModel.self) { [names] viewModel, _ in
      names.ids["\(viewModel.id)"] = viewModel.id
      return AnyView(Text("\(viewModel.id)").presentationAnchor("anchor"))
    }
    renderer = Renderer(NavigatorView(navigator, views: views)) {
      random.below(100) < mishapPercentage ? Mishap.allCases[random.below(3)] : nil
    }
    // Drawing and animations take less time than the host allows for.
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    AnySignal.timer(every: .milliseconds(150)).subscribe(in: lifetime) { [renderer] in while renderer.advance() {} }
  }

  var shown: WalkSnapshot {
    func ids(_ stack: Level.Stack) -> [NavigationID] { stack.pages.flatMap(\.texts).compactMap { names.ids[$0] } }
    return WalkSnapshot(
      roots: renderer.levels[0].stacks.map(ids), selectedIndex: renderer.levels[0].selectedTab,
      modals: renderer.levels.dropFirst().flatMap(\.stacks).map(ids), alertTitle: renderer.top.alert?.title)
  }

  func makeGesture(using random: inout some RandomNumberGenerator) {
    guard pathWrites.isEmpty else { return }
    renderer.update()
    guard !renderer.isBusy else { return }
    if random.below(8) == 0 {
      renderer.environment.horizontalSizeClass = random.below(2) == 0 ? .compact : .regular
      return renderer.update()
    }
    let level = renderer.top
    if let alert = level.alert {
      let tap = alert.content.buttons[random.below(alert.content.buttons.count)].tap
      let writes = [{ tap() }, alert.writeFalse].shuffled(using: &random)
      return writes.forEach(renderer.call)
    }

    let root = level.stacks[level.selectedTab]
    let stack = root.columns.randomElement(using: &random) ?? root
    switch random.below(4) {
    case 0 where stack.pages.last?.hidesBackButton == true:
      stack.pages.last?.buttons[0].tap()
    case 0 where stack.pages.count > 1:
      // With a count of 0 the write changes nothing.
      pathWrites = Array(repeating: stack.pop(random.below(stack.pages.count)), count: 1 + random.below(2))
    case 1 where !level.isDismissDisabled, 2:
      // A screen's `dismiss` action is not blocked as a swipe is.
      renderer.lateCallbacks += level.swipeAway?().flatMap { Array(repeating: $0, count: 1 + random.below(2)) } ?? []
    case 3 where !level.tabs.isEmpty:
      renderer.call(level.tabs[random.below(level.tabs.count)].select)
    default: break
    }
  }

  func completeTransition() -> Bool {
    if let write = pathWrites.popLast() {
      renderer.call(write)
    } else if !renderer.advance() {
      guard !renderer.lateCallbacks.isEmpty else { return false }
      renderer.lateCallbacks.removeFirst()()
    }
    return true
  }
}
