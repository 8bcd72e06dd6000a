/// Picks steps at random, with a bias to what has been tried least.
@MainActor final class StepChooser {
  private var random: SplitMix64
  /// How much this run likes each family. A bug often needs much of a few moves and none of the one that undoes them.
  private var tastes: [String: Double] = [:]

  init(seed: UInt64) {
    random = SplitMix64(state: seed)
  }

  /// Returns how many steps the run is to have.
  func beginRun(ofAtMost limit: Int) -> Int {
    tastes = [:]
    return min(max(limit, 0), 20 + random.below(181))
  }

  func tossCoin() -> Bool { random.below(2) == 0 }

  func choose(from choices: [Choice], by coverage: Coverage) -> Step? {
    choose(from: choices) { Self.share(of: $0.kind) * taste(for: $0.family) * coverage.novelty(of: $0.family) }
  }

  /// Picks as a user would who wants to leave a screen. Links, menu commands and relaunching do not count as ways out.
  func chooseWayOut(from choices: [Choice]) -> Step? {
    let allowed: [Choice.Kind] = [.screenMove, .answer, .close, .time, .animationEnd]
    return choose(from: choices.filter { allowed.contains($0.kind) }) {
      $0.kind == .close ? 150 : Self.share(of: $0.kind)
    }
  }

  /// The choices of one kind share its weight, so that a screen with many moves does not crowd out the rest.
  private func choose(from choices: [Choice], weight: (Choice) -> Double) -> Step? {
    var counts: [Choice.Kind: Double] = [:]
    for choice in choices { counts[choice.kind, default: 0] += 1 }
    let weights = choices.map { weight($0) / counts[$0.kind, default: 1] }
    var point = random.fraction() * weights.reduce(0, +)
    for index in choices.indices {
      point -= weights[index]
      guard point < 0 || index == choices.count - 1 else { continue }
      return Step(choices[index], input: random.below(choices[index].inputCount))
    }
    return nil
  }

  private func taste(for family: String) -> Double {
    if let taste = tastes[family] { return taste }
    let taste = [0.1, 1, 1, 4][random.below(4)]
    tastes[family] = taste
    return taste
  }

  private static func share(of kind: Choice.Kind) -> Double {
    switch kind {
    case .screenMove, .answer, .animationEnd: 50
    case .appMove, .time: 12
    case .close, .tab, .doubleTap: 6
    case .request: 4
    case .network, .swipe, .window, .account: 2
    case .width, .animation, .relaunch: 1
    }
  }
}
