import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct SharedWorkTests {
  let clock = ManualClock.ofTest()
  let owner = Lifetime()
  let callers = Lifetime()
  let runs = Log<Void>()
  let outcomes = Log<String>()

  /// The manual's recipe for a token refresh relies on this.
  @Test func aRunWhoseLifetimeHasEndedCanTellBeforeItStoresItsResult() async {
    var token: String?
    callers.run {
      do {
        try await owner.runShared(key: "token") {
          try? await clock.sleep(for: .seconds(2))
          try Task.checkCancellation()
          token = "late"
        }
      } catch {
        outcomes.add("\(type(of: error))")
      }
    }
    await clock.advance(by: .seconds(1))
    owner.end()
    await clock.advance(by: .seconds(2))
    #expect(token == nil && outcomes.values == ["CancellationError"])
  }

  /// Asks for a token that takes two seconds, and is the number of its run.
  @discardableResult
  private func ask(_ name: String, fails: Bool = false) -> Work {
    callers.run {
      do {
        let token = try await owner.runShared(key: "token") {
          runs.add(())
          try await clock.sleep(for: .seconds(2))
          if fails { throw Oops() }
          return runs.values.count
        }
        outcomes.add("\(name): \(token)")
      } catch {
        outcomes.add("\(name): \(type(of: error))")
      }
    }
  }

  @Test(arguments: [false, true])
  func callersShareOneRunAndEachGetsItsOutcome(fails: Bool) async {
    ask("a", fails: fails)
    await clock.advance(by: .seconds(1))
    ask("b")
    await clock.advance(by: .seconds(1))
    ask("c")
    await clock.advance(by: .seconds(2))
    #expect(outcomes.values.sorted() == (fails ? ["a: Oops", "b: Oops", "c: 2"] : ["a: 1", "b: 1", "c: 2"]))
  }

  @Test func aCancelledCallerLeavesAndTheRunGoesOn() async {
    let first = ask("a")
    await clock.advance(by: .seconds(1))
    first.cancel()
    await clock.settle()
    #expect(outcomes.values == ["a: CancellationError"])
    ask("b")
    await clock.advance(by: .seconds(1))
    #expect(outcomes.values.last == "b: 1")
  }

  @Test(arguments: [true, false])
  func cancellingTheRunThrowsToEveryCaller(endsLifetime: Bool) async {
    for name in ["a", "b"] { ask(name) }
    await clock.settle()
    if endsLifetime { owner.end() } else { owner.cancel(key: "token") }
    ask("c")
    await clock.advance(by: .seconds(2))
    let last = endsLifetime ? "c: CancellationError" : "c: 2"
    #expect(outcomes.values.sorted() == ["a: CancellationError", "b: CancellationError", last])
  }

  @Test func itWaitsForOtherWorkUnderItsKey() async {
    owner.run(key: "token") { try await clock.sleep(for: .seconds(1)) }
    ask("a")
    ask("b")
    await clock.advance(by: .seconds(2))
    #expect(outcomes.values.isEmpty)
    await clock.advance(by: .seconds(1))
    #expect(outcomes.values.sorted() == ["a: 1", "b: 1"])
  }

  @Test func aCallerOfAnotherTypeIsReportedAndWaitsItsTurn() async {
    let reports = await misuse {
      ask("a")
      callers.run { outcomes.add(try await owner.runShared(key: "token") { "text" }) }
      await clock.advance(by: .seconds(2))
    }
    #expect(reports.map { $0.problem.contains("gives Int, so a caller that wants String") } == [true])
    #expect(outcomes.values == ["a: 1", "text"])
  }

  @Test func aRunThatAsksForItselfIsReportedAndDoesNotHang() async {
    let reports = await misuse {
      await #expect(throws: CancellationError.self) {
        try await owner.runShared(key: "token") { try await owner.runShared(key: "token") { 1 } }
      }
    }
    #expect(reports.count == 1 && reports[0].problem.contains("would wait for itself"))
  }

  @Test func aTaskThatTheRunStartsCanJoinIt() async throws {
    let tasks = Log<Task<Int, any Error>>()
    let joined = Gate()
    let first = try await owner.runShared(key: "token") {
      tasks.add(
        Task {
          joined.open()
          return try await owner.runShared(key: "token") { 2 }
        })
      await joined.pass()
      return 1
    }
    #expect(try await [first, tasks.values[0].value] == [1, 1])
  }

  @Test func anActorCanCallIt() async throws {
    actor Client {
      func token(in lifetime: Lifetime) async throws -> String {
        try await lifetime.runShared(key: "token") { await self.refresh() }
      }

      private func refresh() -> String { "fresh" }
    }
    #expect(try await Client().token(in: owner) == "fresh")
  }

  @Test func neitherTheOperationNorItsResultIsKept() async throws {
    try await expectReleased {
      let canary = Canary()
      return try await owner.runShared(key: "token") { canary }
    }
  }

  @Test(arguments: 0..<UInt64(20))
  func sharedRunsAgreeWithAPlainModel(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    var expected = [String]()
    var runCount = 0
    var waiting: [(name: String, work: Work)] = []
    var secondsLeft: Int?
    for step in 0..<60 {
      switch Int.random(in: 0..<8, using: &random) {
      case 0...2:
        waiting.append(("\(step)", ask("\(step)")))
        if secondsLeft == nil {
          secondsLeft = 2
          runCount += 1
        }
      case 3:
        guard let caller = waiting.popLast() else { continue }
        caller.work.cancel()
        expected.append("\(caller.name): CancellationError")
      case 4:
        owner.cancel(key: "token")
        expected += exchange(&waiting, with: []).map { "\($0.name): CancellationError" }
        secondsLeft = nil
      default:
        await clock.advance(by: .seconds(1))
        if secondsLeft == 1 { expected += exchange(&waiting, with: []).map { "\($0.name): \(runCount)" } }
        secondsLeft = secondsLeft == 2 ? 1 : nil
      }
      await clock.settle()
      #expect(outcomes.values.sorted() == expected.sorted() && owner.isRunning(key: "token") == (secondsLeft != nil))
    }
    owner.end()
    await clock.settle()
  }
}
