import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// A value is the key's version on the server when it is asked. It answers a second later, even if it is cancelled.
@MainActor private final class Versions {
  var versions: [Int: Int] = [:]
  var requests: [Int] = []
  var error: (any Error)?
  var latency: () -> Duration = { .seconds(1) }
  private let clock = ManualClock.ofTest()

  func fetch(_ key: Int) async throws -> Int {
    requests.append(key)
    let (version, error) = (versions[key] ?? 0, error)
    try? await clock.sleep(for: latency())
    if let error { throw error }
    return version
  }
}

@MainActor @Suite(.remvvm) struct QueryTests {
  private let server = Versions()
  private let app = App(followsUser: true)
  private let screen = Lifetime()
  private let query: Query<Int, Int>

  init() {
    query = Query(in: app.store, staleAfter: .seconds(60), limit: 3, fetch: server.fetch)
  }

  @Test func watchersShareOneRequestAndAFreshValueNeedsNone() async {
    let (first, second) = (query.watch(1, in: screen), query.watch(1, in: screen))
    #expect(first.value.isLoading && first.value.value == nil)
    await app.wait(1)
    screen.end()
    let later = Lifetime()
    #expect([first, second, query.watch(1, in: later)].allSatisfy { $0.value.value == 0 && !$0.value.isLoading })
    #expect(server.requests == [1])
  }

  @Test func watchingAgainInOneLifetimeStartsNothing() async {
    server.error = Oops()
    for _ in 0..<3 {
      _ = query.watch(1, in: screen)
      await app.wait(100)
    }
    #expect(server.requests == [1] && query.watch(1, in: screen).value.error is Oops)
    screen.end()
    query.invalidate(1)
    await app.wait(1)
    #expect(server.requests == [1])
  }

  @Test func theOldValueStaysWhileAnotherLoadsAndAfterAFailure() async {
    let result = query.watch(1, in: screen)
    await app.wait(1)
    server.error = Oops()
    query.invalidate(1)
    #expect(result.value.value == 0 && result.value.isLoading)
    await app.wait(1)
    #expect(result.value.value == 0 && !result.value.isLoading && result.value.error is Oops)

    query.invalidate(1)
    screen.end()
    #expect(!result.value.isLoading && result.value.error is Oops)
  }

  @Test(arguments: [false, true]) func whatIsStaleAndWatchedIsFetchedOnReturning(byReconnecting: Bool) async {
    func leaveAndReturn() async {
      for isBack in [false, true] {
        if byReconnecting { app.clock.device.isOnline = isBack } else { app.clock.device.isInForeground = isBack }
      }
      await app.wait(1)
    }
    _ = query.watch(1, in: screen)
    query.set(0, for: 2)
    await app.wait(30)
    await leaveAndReturn()
    #expect(server.requests == [1])
    await app.wait(30)
    await leaveAndReturn()
    #expect(server.requests == [1, 1])
  }

  @Test func invalidationRestartsWhatIsWatchedAndOnlyMarksTheRest() async {
    query.set(0, for: 2)
    let result = query.watch(1, in: screen)
    await app.wait(0.5)
    server.versions = [1: 1, 2: 1]
    query.invalidateAll()
    await app.wait(0.5)
    #expect(result.value.value == nil)
    await app.wait(0.5)
    #expect(result.value.value == 1 && server.requests == [1, 1])
    #expect(query.watch(2, in: screen).value.isLoading)
  }

  @Test func aReplyDoesNotOverwriteAValueThatWasSetMeanwhile() async {
    let result = query.watch(1, in: screen)
    await app.wait(0.5)
    query.set(7, for: 1)
    await app.wait(5)
    #expect(result.value.value == 7 && !result.value.isLoading)
  }

  @Test func aCallerGetsWhatTheServerHadAfterItsRefresh() async {
    let outcomes = Log<String>()
    func ask() {
      screen.run(
        { try await query.value(for: 1) }, then: { outcomes.add("\($0 ?? -1)") },
        catch: { outcomes.add("\($0 is Oops)") })
    }
    ask()
    await app.wait(0.5)
    server.versions[1] = 1
    screen.run({ try await query.refresh(1) }, then: { outcomes.add("refreshed") }, catch: { Issue.record($0) })
    await app.wait(1)
    server.error = Oops()
    query.invalidate(1)
    ask()
    await app.wait(1)
    #expect(outcomes.values == ["1", "refreshed", "true"])
  }

  @Test func unwatchedValuesAreReleasedPastTheLimitAndAfterAWhile() async {
    let query = Query<Int, Canary>(in: app.store, limit: 3) { _ in Canary() }
    let watched = query.watch(9, in: screen)
    let values = (0..<5).map { key -> () -> Bool in
      let canary = Canary()
      query.set(canary, for: key)
      return { [weak canary] in canary != nil }
    }
    #expect(values.map { $0() } == [false, false, true, true, true])
    await app.wait(300)
    #expect(!values.contains { $0() } && watched.value.value != nil)
  }

  @Test(arguments: [nil, "bob"]) func nothingOfOneUserReachesTheNext(next: String?) async {
    let result = query.watch(1, in: screen)
    await app.wait(1)
    query.set(0, for: 2)
    let late = query.watch(3, in: screen)
    await app.wait(0.5)
    server.versions = [1: 1, 2: 1, 3: 1]
    app.edit { $0.user = next }
    #expect(result.value.value == nil && query.watch(2, in: screen).value.value == nil)
    await app.wait(5)
    #expect([result, late].allSatisfy { $0.value.value == (next == nil ? nil : 1) })
  }

  @Test func aClearDropsEverythingAndFetchesNothing() async throws {
    let saved = Persistence(in: MemoryStorage(), slices: App.slices) { Issue.record($0) }
    let app = App(saved: saved)
    let query = Query(in: app.store, fetch: server.fetch)
    let result = query.watch(1, in: screen)
    await app.wait(1)
    #expect(result.value.value == 0)
    try await saved.clear()
    await app.wait(5)
    #expect(result.value.value == nil && server.requests == [1])
  }

  @Test func requestsThatFindTheTokenExpiredShareOneRenewalWithTheOutbox() async {
    server.error = ServerError.expired
    app.server.faults = [.error(.expired)]
    let results = [1, 2].map { query.watch($0, in: screen) }
    app.make(Like(id: "a"))
    await app.wait(0.5)
    server.error = nil
    await app.wait(5)
    #expect(app.server.renewals == 1 && results.allSatisfy { $0.value.value == 0 } && app.board.changes.isEmpty)
  }

  @Test func aQueryAndItsStoreAreReleasedWithARequestUnderWay() async {
    await expectReleased {
      let query = Query(in: app.store, fetch: server.fetch)
      _ = query.watch(1, in: Lifetime())
      return query
    }
    await expectReleased {
      let store = Store(with: 0)
      _ = Query(in: store, fetch: server.fetch).watch(1, in: screen)
      return store
    }
  }

  @Test(arguments: 0..<20 as Range<UInt64>) func noValueGoesBackAndEachEndsAsTheServerHasIt(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    server.latency = { .milliseconds(Int.random(in: 1...5_000, using: &random)) }
    var watchers: [(key: Int, lifetime: Lifetime, result: CurrentValue<QueryResult<Int>>)] = []
    var highest: [Int: Int] = [:]

    for step in 0..<300 {
      let key = Int.random(in: 0..<6, using: &random)
      switch Int.random(in: 0..<12, using: &random) {
      case 0, 1:
        let lifetime = screen.child()
        watchers.append((key, lifetime, query.watch(key, in: lifetime)))
      case 2, 3:
        if let index = watchers.indices.randomElement(using: &random) { watchers.remove(at: index).lifetime.end() }
      case 4:
        server.versions[key] = step
        query.invalidate(key)
      case 5:
        server.versions[key] = step
        query.set(step, for: key)
      case 6: server.versions[key] = step
      case 7: server.error = Bool.random(using: &random) ? Oops() : nil
      case 8: app.clock.device.isInForeground.toggle()
      default: await app.wait(Double(Int.random(in: 0...3, using: &random) * (step.isMultiple(of: 9) ? 100 : 1)))
      }
      for (key, _, result) in watchers {
        guard let value = result.value.value else { continue }
        try #require(value >= highest[key] ?? 0 && value <= server.versions[key] ?? 0, "step \(step)")
        highest[key] = value
      }
    }
    server.error = nil
    await app.wait(100)
    for isOnline in [false, true] { app.clock.device.isOnline = isOnline }
    await app.wait(5)
    for (key, _, result) in watchers {
      #expect(result.value.value == server.versions[key] ?? 0 && !result.value.isLoading && result.value.error == nil)
    }
  }
}
