import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct WalkTests {
  @Test func aRandomWalkEndsWithTheHostEqualToTheStateEveryFlowAnsweredAndNothingLeaked() async {
    var main: RandomUser?
    await walkNavigation(seed: 1, steps: walkSteps, opensWindows: true) { navigator in
      let user = RandomUser(navigator)
      main = main ?? user
      return user
    }
    await main?.host.expectNoLeaks()
  }

  @Test func aRandomWalkSurvivesAHostThatReportsLateTwiceAndFromInsideAStep() async {
    await walkNavigation(seed: 2, steps: walkSteps, opensWindows: true) { UnrulyHost($0) }
  }
}

@MainActor private final class RandomUser: WalkHost {
  let host: TestHost
  private var isSwiping = false

  init(_ navigator: Navigator) {
    host = TestHost(navigator)
  }

  var shown: WalkSnapshot {
    WalkSnapshot(
      roots: host.roots.map { $0.entries.map(\.id) }, selectedIndex: host.selectedIndex,
      modals: host.modals.map { $0.entries.map(\.id) }, alertTitle: host.alert?.title)
  }

  func makeGesture(using random: inout some RandomNumberGenerator) {
    host.holdsTransitions = random.below(4) > 0
    guard !host.isInTransition else { return }
    if exchange(&isSwiping, with: false) { return random.below(2) == 0 ? host.abandonSwipe() : host.finishSwipe() }
    if let alert = host.alert { return answer(alert, using: &random) }

    let stack = host.modals.last ?? host.roots[host.selectedIndex]
    let column = host.isNarrow ? nil : stack.entries.last?.column
    let depth = (column.map(stack.entries(in:)) ?? stack.entries).count
    let isPopover = !host.isNarrow && stack.presentation?.anchor != nil
    switch random.below(6) {
    case 0 where depth > 1: host.back(count: 1 + random.below(depth - 1))
    case 1 where depth > 1: isSwiping = host.beginSwipe(.back)
    case 2 where isPopover: host.tapOutside()
    case 2 where stack.presentation != nil && stack.presentation != .fullScreen: isSwiping = host.beginSwipe(.down)
    case 3 where host.roots.count > 1 && host.modals.isEmpty:
      host.selectTab(host.roots[random.below(host.roots.count)].firstRoute)
    case 4 where column != nil && stack.entries(in: .content).count > 1: host.back(in: .content)
    case 5: host.isNarrow.toggle()
    default: break
    }
  }

  private func answer(_ alert: AlertRequest, using random: inout some RandomNumberGenerator) {
    switch random.below(3) {
    case 0 where alert.isDialog: host.tapOutside()
    case 0 where !alert.fields.isEmpty: host.answerPrompt(with: ["typed"])
    default: host.tapAlertButton(at: random.below(alert.buttons.count))
    }
  }

  func completeTransition() -> Bool {
    if exchange(&isSwiping, with: false) {
      host.finishSwipe()
    } else if host.isInTransition {
      host.completeTransition()
    } else {
      return false
    }
    return true
  }
}
