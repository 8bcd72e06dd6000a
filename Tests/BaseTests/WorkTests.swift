import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct WorkTests {
  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let log = Log<String>()

  /// Starts work that takes a second and then logs its name.
  @discardableResult
  private func start(_ name: String, _ policy: WorkPolicy = .latest, in owner: Lifetime? = nil) -> Work {
    (owner ?? lifetime).run(key: "key", policy: policy) {
      try await clock.sleep(for: .seconds(1))
    } then: {
      log.add("\(name)@\(clock.now.components.seconds)")
    }
  }

  @Test func workStartsOnALaterTurnAndDeliversItsValueOrItsError() async {
    let work = lifetime.run {
      "value"
    } then: {
      log.add($0)
    } catch: {
      log.add("\($0)")
    }
    #expect(log.values.isEmpty && !work.isFinished)
    await work.wait()
    await lifetime.run { () -> String in
      throw Oops()
    } then: {
      log.add($0)
    } catch: {
      log.add("\($0)")
    }.wait()
    #expect(log.values == ["value", "Oops(code: 0)"])
    #expect(work.isFinished)
  }

  @Test func workBelongsToALifetimeAndIsCancelledWithIt() async {
    lifetime.child().run {
      try? await clock.sleep(for: .seconds(1))
      log.add("cancelled: \(Task.isCancelled)")
    }
    await clock.settle()
    lifetime.end()
    await clock.settle()
    #expect(log.values == ["cancelled: true"])
  }

  @Test(arguments: [false, true])
  func cancelledWorkDeliversNeitherValueNorErrorEvenIfItIgnoredTheCancellation(fails: Bool) async {
    let gate = Gate()
    let work = lifetime.run {
      await gate.pass()
      log.add("went on")
      if fails { throw Oops() }
    } then: {
      log.add("value")
    } catch: { _ in
      log.add("error")
    }
    await clock.settle()
    work.cancel()
    await work.wait()
    gate.open()
    await clock.settle()
    #expect(log.values == ["went on"])
  }

  @Test func keysBelongToTheirLifetime() async {
    let left = lifetime.child()
    let right = lifetime.child()
    start("left", in: left)
    start("right", in: right)
    start("parent")
    lifetime.cancel(key: "key")
    await clock.advance(by: .seconds(1))
    #expect(log.values == ["left@1", "right@1"])
  }

  @Test(arguments: [(WorkPolicy.latest, ["c@1"]), (.first, ["a@1"]), (.queue, ["a@1", "b@2", "c@3"])])
  func underOneKeyTheCallerPicksLatestFirstOrQueue(policy: WorkPolicy, expected: [String]) async {
    let works = ["a", "b", "c"].map { start($0, policy) }
    await clock.advance(by: .seconds(5))
    #expect(log.values == expected)
    #expect((works[0] === works[2]) == (policy == .first))
  }

  @Test(arguments: [WorkPolicy.latest, .first, .queue]) func aDeliveryMayUseItsOwnKeyAgain(policy: WorkPolicy) async {
    lifetime.run(key: "key", {}, then: { start("again", policy) })
    await clock.settle()
    start("behind", .queue)
    await clock.advance(by: .seconds(5))
    #expect(log.values == ["again@1", "behind@2"])
  }

  @Test func aQueueWaitsForCancelledWorkToReturn() async {
    let gate = Gate()
    let stubborn = lifetime.run(key: "key") { await gate.pass() }
    lifetime.run(key: "key", policy: .queue) { log.add("skipped") }.cancel()
    let next = lifetime.run(key: "key", policy: .queue) { log.add("next") }
    await clock.settle()
    stubborn.cancel()
    await detour()
    log.add("opened")
    gate.open()
    await next.wait()
    #expect(log.values == ["opened", "next"])
  }

  @Test func queuedWorkKeepsTheTaskLocalsOfItsOwnCaller() async {
    start("ahead")
    let reports = await misuse {
      lifetime.run(key: "key", policy: .queue) { throw Oops() }
      await clock.advance(by: .seconds(1))
    }
    #expect(reports.count == 1)
  }

  @Test func aCancelledWaiterReturnsAndTheWorkGoesOn() async {
    let work = start("work")
    let waiter = Task { await work.wait() }
    await clock.settle()
    waiter.cancel()
    await waiter.value
    await clock.advance(by: .seconds(1))
    #expect(log.values == ["work@1"])
  }

  @Test(arguments: [false, true]) func workLetsGoOfItsClosuresAndItsKey(isCancelled: Bool) async {
    final class Key: Hashable {
      static func == (left: Key, right: Key) -> Bool { left === right }
      func hash(into hasher: inout Hasher) {}
    }
    var handles: [Work] = []
    await expectReleased {
      let key = Key()
      handles = (0..<2).map { _ in lifetime.run(key: key, policy: .queue, { _ = key }, then: { _ = key }) }
      if isCancelled { handles.last?.cancel() }
      return key
    }
    #expect(handles.map(\.isFinished) == [true, true])
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func keysAndPoliciesAgreeWithASimpleModel(seed: UInt64) async {
    defer { lifetime.end() }
    var random = SeededRandom(seed: seed)
    var owners = [lifetime.child(), lifetime.child()]
    // Two keys for each owner. Only the head of a queue runs, and it takes one second.
    var queues: [[Int]] = [[], [], [], []]
    var works: [Int: Work] = [:]
    let delivered = Log<Int>()

    for id in 0..<200 {
      let queue = Int.random(in: 0..<4, using: &random)
      let owner = owners[queue / 2]
      let key = queue % 2
      switch Int.random(in: 0..<16, using: &random) {
      case 0:
        owner.cancel(key: key)
        queues[queue] = []
      case 1:
        exchange(&owners[queue / 2], with: lifetime.child()).end()
        queues[queue] = []
        queues[queue ^ 1] = []
      case 2, 3:
        guard let victim = queues[queue].indices.randomElement(using: &random) else { break }
        works[queues[queue].remove(at: victim)]?.cancel()
      case 4:
        await clock.settle()
      case 5, 6:
        await clock.advance(by: .seconds(1))
        #expect(exchange(&delivered.values, with: []).sorted() == queues.compactMap(\.first).sorted())
        queues = queues.map { Array($0.dropFirst()) }
      case let roll:
        let policy: WorkPolicy = roll < 9 ? .latest : roll < 12 ? .first : .queue
        let work = owner.run(key: key, policy: policy) {
          try await clock.sleep(for: .seconds(1))
        } then: {
          delivered.add(id)
        }
        if policy == .latest { queues[queue] = [] }
        if policy != .first || queues[queue].isEmpty {
          queues[queue].append(id)
          works[id] = work
        } else {
          #expect(!work.isFinished)
        }
      }
      #expect(works.filter { !$0.value.isFinished }.keys.sorted() == queues.joined().sorted())
    }
  }
}
