import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct TraitTests {
  private let lifetime = Lifetime()

  @Test(arguments: 0..<3) func eachTestCaseHasAManualClockOfItsOwn(_: Int) async {
    let clock = ManualClock.ofTest()
    #expect(lifetime.clock === clock)
    await clock.advance(by: .seconds(1))
    #expect(clock.now == .seconds(1))
  }

  @Test func misuseFailsTheTest() async {
    await withKnownIssue {
      await lifetime.run(fileID: "App/Sync.swift", line: 7) { throw Oops() }.wait()
    } matching: {
      $0.comments.first?.rawValue.hasPrefix("App/Sync.swift:7: ReMVVM misuse: Async work threw Oops") == true
    }
  }
}

@MainActor struct CheckTests {
  @MainActor private final class Screen {
    let lifetime = Lifetime()
    let taps = PushSignal<Void>()
    var count = 0
  }

  @Test func askingForTheTestsClockWithoutTheTraitFails() async {
    await expectFailure("`.remvvm` trait") { _ = ManualClock.ofTest() }
  }

  @Test func theLeakCheckWaitsForCleanUpsAndCancelledWork() async {
    await expectReleased {
      let screen = Screen()
      let canary = Canary()
      screen.taps.subscribe(in: screen.lifetime) { _ = canary }
      screen.lifetime.run { [clock = screen.lifetime.clock] in
        defer { withExtendedLifetime(canary) {} }
        try await clock.sleep(for: .seconds(1))
      }
      await screen.lifetime.clock.settle()
      return canary
    }
  }

  @Test func theLeakCheckFailsOnACycle() async {
    weak var leaked: Screen?
    func makeCycle() -> Screen {
      let screen = Screen()
      screen.taps.subscribe(in: screen.lifetime) { screen.count += 1 }
      leaked = screen
      return screen
    }
    await expectFailure("Screen was not freed") { await expectReleased { makeCycle() } }
    leaked?.lifetime.end()
  }
}
