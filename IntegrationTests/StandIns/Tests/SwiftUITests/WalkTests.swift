import ReMVVMSwiftUI
import ReMVVMTesting
import SwiftUI
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct WalkTests {
  @Test func aRandomWalkSurvivesLateRepeatedAndReorderedWrites() async {
    var user: RandomUser?
    await walkNavigation(seed: 2, steps: walkSteps / 2) { navigator in
      let made = RandomUser(navigator)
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
  /// A path is written before the stack is drawn again. The other writes can come at any time.
  private var pathWrites: [() -> Void] = []
  private var lateWrites: [() -> Void] = []

  init(_ navigator: Navigator) {
    let views = ViewTable<AnyView>()
    views.add(WalkViewModel.self) { [names] viewModel, _ in
      names.ids["\(viewModel.id)"] = viewModel.id
      return AnyView(Text("\(viewModel.id)").presentationAnchor("anchor"))
    }
    renderer = Renderer(NavigatorView(navigator, views: views))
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
      writes[0]()
      return lateWrites.append(writes[1])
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
      lateWrites += level.swipeAway?().shuffled(using: &random) ?? []
    case 3 where !level.tabs.isEmpty:
      level.tabs[random.below(level.tabs.count)].select()
    default: break
    }
  }

  func completeTransition() -> Bool {
    if let write = pathWrites.popLast() {
      write()
    } else if !renderer.advance() {
      guard !lateWrites.isEmpty else { return false }
      lateWrites.removeFirst()()
    }
    return true
  }
}
