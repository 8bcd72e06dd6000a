import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct LifetimeTests {
  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let log = Log<String>()

  @Test func itEndsOnceAndCleansUpNewestFirst() {
    lifetime.onEnd { log.add("first") }
    lifetime.child().onEnd { log.add("child") }
    lifetime.onEnd {
      log.add("last")
      lifetime.end()
    }
    lifetime.end()
    lifetime.end()
    #expect(log.values == ["last", "child", "first"])
  }

  @Test func everyDeliveryStopsBeforeAnyCleanUpRuns() {
    let signal = PushSignal<String>()
    signal.subscribe(in: lifetime.child(), log.add)
    lifetime.onEnd { signal.send("too late") }
    signal.send("in time")
    lifetime.end()
    #expect(log.values == ["in time"])
  }

  @Test func anEndedLifetimeRefusesNewWorkAndSubscriptions() async {
    lifetime.end()
    ValueSignal("value").subscribe(in: lifetime, log.add)
    let works = [nil, "key"].map { key in lifetime.run(key: key) { log.add("work") } }
    lifetime.onEnd { log.add("clean-up") }
    await clock.settle()
    #expect(log.values == ["clean-up"])
    #expect(works.map(\.isFinished) == [true, true])
    #expect(lifetime.child().isEnded)
  }

  @Test func anEndedChildIsForgottenByItsParent() async {
    await expectReleased {
      let child = lifetime.child()
      let canary = Canary()
      child.onEnd { _ = canary }
      child.end()
      return canary
    }
    #expect(!lifetime.isEnded)
  }

  @Test func freeingALifetimeStopsItsDeliveriesAtOnceAndCleansUpLater() async {
    var root: Lifetime? = Lifetime()
    let signal = PushSignal<String>()
    root.map { signal.subscribe(in: $0, log.add) }
    root?.onEnd { log.add("clean-up") }
    root = nil
    signal.send("too late")
    #expect(log.values.isEmpty)
    await clock.settle()
    #expect(log.values == ["clean-up"])
  }

  /// Otherwise work that is freed on another thread could notice first, and deliver its `CancellationError`.
  @Test func aFreedLifetimeHasEndedByTheTimeItsWorkIsCancelled() async throws {
    var root: Lifetime? = Lifetime()
    let child = try #require(root?.child())
    child.run { [clock, log] in
      try await withTaskCancellationHandler {
        try await clock.sleep(for: .seconds(1))
      } onCancel: {
        MainActor.assumeIsolated { log.add("ended: \(child.isEnded)") }
      }
    }
    await clock.settle()
    root = nil
    #expect(log.values == ["ended: true"])
  }

  @Test func droppingAHandleOnAnyThreadNeverTraps() async {
    func handles() -> [any Sendable] {
      let root = Lifetime()
      root.onEnd { log.add("clean-up") }
      let work = root.run(key: "key") {
        try await clock.sleep(for: .seconds(1))
      } then: {
        log.add("value")
      }
      return [root, root.child(), work, PushSignal<Int>().sender(in: root)]
    }
    let keepers = (0..<50).map { _ in Elsewhere(keeping: handles()) }
    await withDiscardingTaskGroup { group in
      for keeper in keepers { group.addTask { await keeper.letGo() } }
    }
    await clock.advance(by: .seconds(1))
    #expect(log.values == Array(repeating: "clean-up", count: 50))
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func aTreeOfLifetimesAgreesWithASimpleModel(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var nodes = [(lifetime: lifetime, ancestry: Set([0]))]
    var ended = Set<Int>()
    let cleaned = Log<Int>()
    for _ in 0..<100 {
      let pick = Int.random(in: nodes.indices, using: &random)
      let id = nodes.count
      if pick > 0, Int.random(in: 0..<4, using: &random) == 0 {
        nodes[pick].lifetime.end()
        ended.insert(pick)
      } else {
        nodes.append((nodes[pick].lifetime.child(), nodes[pick].ancestry.union([id])))
        nodes[id].lifetime.onEnd { cleaned.add(id) }
      }
      let expected = nodes.indices.filter { !nodes[$0].ancestry.isDisjoint(with: ended) }
      #expect(nodes.indices.filter { nodes[$0].lifetime.isEnded } == expected)
      #expect(cleaned.values.sorted() == expected)
    }
  }
}
