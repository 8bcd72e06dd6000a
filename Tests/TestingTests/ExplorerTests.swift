import Observation
import ReMVVMTesting
import TestSupport
import Testing

private struct Home: Route {}
private struct Detail: Route {}
private struct Secret: Route {}
private struct Form: AnsweringRoute { typealias Answer = Int }
private struct Oops: Error {}

/// What can be wrong with the app below, and what the explorer should say of it.
private enum Bug: String, CaseIterable {
  case retainCycle = "was not freed"
  case bareTask = "The Screen of Detail"
  case misuse = "Nothing is registered"
  case unhandledError = "nothing handles it"
  case throwingMove = "threw Oops"
  case heldQuestion = "never answered"
  case forgottenContinuation = "never comes"
  case ignoredCancellation = "never returned"
  case outlivingWork = "outlived its screen"
  case noWayOut = "no way out of Form"
  case endlessAlert = "no way out of the alert"
  case doubleSubmit = "Each form pays once"
  case staleAnswer = "The latest search is shown"
  case forgetsAtRelaunch = "The balance is kept"
}

/// Ends what each bug has leaked on purpose, once its test is over, so that the leak sanitizer finds only real leaks.
@MainActor private var cleanUps: [Bug?: [@MainActor () -> Void]] = [:]

@MainActor private func hang(for bug: Bug) async {
  await withCheckedContinuation { continuation in cleanUps[bug, default: []].append { continuation.resume() } }
}

@MainActor private final class Disk {
  var savedPayments = 0
  var payments = 0
  var forms = 0
}

/// Several of its subscribers follow one property.
@MainActor @Observable private final class Searcher {
  var text = ""

  init(in lifetime: Lifetime, calls: Log<Int>) {
    for number in 0..<4 { CurrentValue(self, \.text).subscribe(in: lifetime) { _ in calls.add(number) } }
  }
}

@MainActor private final class Screen {
  struct Unregistered: Route {}

  let router: Router<any Route>
  let bug: Bug?
  let disk: Disk
  let store: Store<Int>
  var query = ""
  var result = ""
  var isPaying = false
  var stored: Any?

  init(_ router: Router<any Route>, bug: Bug?, disk: Disk, store: Store<Int>) {
    self.router = router
    self.bug = bug
    self.disk = disk
    self.store = store
  }

  func openForm() {
    router.lifetime.run { [self] in _ = await router.present(Form(), as: .fullScreen) }
  }

  func search(_ text: String) {
    query = text
    let clock = ManualClock.ofTest()
    router.lifetime.run(key: bug == .staleAnswer ? nil : "search") {
      try? await clock.simulateRequest()
    } then: { [self] _ in
      result = text
    }
  }

  func pay() {
    guard !isPaying || bug == .doubleSubmit else { return }
    isPaying = true
    disk.payments += 1
    if bug != .forgetsAtRelaunch { disk.savedPayments = disk.payments }
    router.lifetime.run { [self] in cancel() }
  }

  func cancel() {
    if bug != .noWayOut { router.close() }
  }

  func share() throws {
    let clock = store.lifetime.clock
    switch bug {
    case .retainCycle:
      stored = self
      cleanUps[bug, default: []].append { [weak self] in self?.stored = nil }
    case .bareTask:
      let task = Task { [self] in stored = try await clock.sleep(for: .seconds(5)) }
      cleanUps[bug, default: []].append { task.cancel() }
    case .misuse: router.push(Unregistered())
    case .unhandledError: router.lifetime.run { throw Oops() }
    case .throwingMove: throw Oops()
    case .forgottenContinuation: router.lifetime.run { await hang(for: .forgottenContinuation) }
    case .ignoredCancellation: router.lifetime.run { await Work.idling { await hang(for: .ignoredCancellation) } }
    case .outlivingWork:
      store.lifetime.run {
        try await clock.sleep(for: .seconds(5))
      } then: { [router] in
        router.alert("Done")
      }
    default: router.alert("Shared")
    }
  }

  func complain() {
    router.lifetime.run { [self] in
      while await router.alert("Try again") != nil, bug == .endlessAlert {}
    }
  }
}

@MainActor private struct Shop {
  @MainActor final class Holder: Middleware {
    var held: [Interceptor<NavigationAction, NavigationState>] = []

    func onNext(
      for state: NavigationState, action: NavigationAction, interceptor: Interceptor<NavigationAction, NavigationState>,
      dispatcher: Dispatcher
    ) {
      if case .present = action { held.append(interceptor) } else { interceptor.next() }
    }
  }

  let store = Store(with: 0)
  let navigator: Navigator
  let disk: Disk
  let hasLostPayments: Bool

  init(after killed: Shop?, bug: Bug?) {
    let routes = Routes()
    let disk = killed?.disk ?? Disk()
    let store = store
    func add<Kind: Route>(_ type: Kind.Type) {
      routes.screen(type) { router in
        if type == Form.self { disk.forms += 1 }
        return Screen(router.navigator!.top.router, bug: bug, disk: disk, store: store)
      }
    }
    self.disk = disk
    hasLostPayments = disk.savedPayments != disk.payments
    add(Home.self)
    add(Detail.self)
    add(Secret.self)
    add(Form.self)
    navigator = Navigator(
      store: store, routes: routes, showing: .stack(Home()), middleware: bug == .heldQuestion ? [Holder()] : [])
  }
}

@MainActor private func explorer(_ bug: Bug?) -> Explorer<Shop> {
  let explorer = Explorer(navigator: \.navigator) { Shop(after: $0, bug: bug) }
  explorer.timeout = .seconds(bug == .forgottenContinuation || bug == .ignoredCancellation ? 1 : 30)
  explorer.moves(of: Screen.self) { screen, moves in
    switch screen.router.route {
    case is Home:
      moves.add("open \"it\" <b>") { screen.router.push(Detail()) }
      moves.add("search", ["a", "b"]) { screen.search($0) }
      moves.add("complain") { screen.complain() }
      moves.add("pick", [Int]()) { _ in }
    case is Detail:
      moves.add("share") { try screen.share() }
      moves.add("buy") { screen.openForm() }
    default:
      moves.add("pay") { screen.pay() }
      moves.add("cancel") { screen.cancel() }
    }
  }
  explorer.always("Each form pays once") { $0.disk.payments <= $0.disk.forms }
  explorer.always("The balance is kept") { !$0.hasLostPayments }
  explorer.eventually("The latest search is shown", on: Screen.self) { screen, _ in screen.result == screen.query }
  return explorer
}

@MainActor struct ExplorerTests {
  @Test(arguments: Bug.allCases) private func aBugIsFoundShrunkAndReplayed(bug: Bug) async throws {
    defer { for cleanUp in cleanUps.removeValue(forKey: bug) ?? [] { cleanUp() } }
    var found: Exploration?
    await expectFailure("seed 1", bug.rawValue) { found = await explorer(bug).explore(steps: 20_000, seed: 1) }
    let failure = try #require(found?.failure)
    #expect(failure.replays && failure.steps.count <= 5, "\(failure)")
    await expectFailure(failure.problem) { await explorer(bug).replay(failure.steps) }
  }

  @Test func theStepsReadAsWhatTheUserDidAndPassOnceTheBugIsFixed() async throws {
    var found: Exploration?
    await expectFailure("replay([") { found = await explorer(.doubleSubmit).explore(steps: 5_000, seed: 3) }
    let steps = ["Home: open \"it\" <b>", "Detail: buy", "Form: pay, twice"]
    #expect(found?.failure?.steps == steps)
    #expect(found?.description.contains(#"  "Home: open \"it\" <b>","#) == true)
    await explorer(nil).replay(steps)
  }

  @Test func aStepThatCannotBeTakenFailsAReplay() async {
    await expectFailure("Step 2", "Home: search 'a'") { await explorer(nil).replay(["Wait a second", "Form: pay"]) }
  }

  @Test func aSoundAppIsExploredAlikeEachTimeAndWhatWasMissedIsNamed() async {
    let first = await explorer(nil).explore(steps: 2_000, seed: 7)
    #expect(await explorer(nil).explore(steps: 2_000, seed: 7) == first)
    #expect(await explorer(nil).explore(steps: 2_000, seed: 8) != first)
    #expect(first.description.contains("3 of 4 routes, but not Secret.\nReached 7 of 8 moves that were offered"))
    #expect(first.description.contains("but not Home: pick."))
    #expect(
      first.mermaid == """
        flowchart LR
          n0["App"]
          n1["Detail"]
          n2["Form"]
          n3["Home"]
          n4["Secret"]
          n0 -->|"launch"| n3
          n1 -->|"buy"| n2
          n3 -->|"open #34;it#34; #60;b#62;"| n1
        """)
  }

  @Test func anAppWithObservingModelsIsExploredAlikeEachTime() async {
    func trace() async -> [Int] {
      let calls = Log<Int>()
      let explorer = Explorer<(store: Store<Int>, navigator: Navigator)>(navigator: \.navigator) { _ in
        let store = Store(with: 0)
        let routes = Routes()
        routes.screen(Home.self) { Searcher(in: $0.lifetime, calls: calls) }
        return (store, Navigator(store: store, routes: routes, showing: .stack(Home())))
      }
      explorer.moves(of: Searcher.self) { model, moves in
        moves.add("type") { model.text += "a" }
      }
      await explorer.explore(steps: 200, seed: 1)
      return calls.values
    }
    let first = await trace()
    #expect(await trace() == first && first.count > 100)
  }

  @Test func anAppThatDoesNotRepeatItselfIsCalledOut() async {
    let explorer = explorer(nil)
    let launches = Log<Void>()
    explorer.always("Lucky") { _ in
      launches.add(())
      return launches.values.count != 5
    }
    await expectFailure("did not happen again") { await explorer.explore(steps: 100, seed: 1) }
  }

  @Test func aLaunchMayWaitForARequestAndItsErrorIsAFinding() async {
    let explorer = Explorer<Shop>(navigator: \.navigator) { killed in
      try await ManualClock.ofTest().simulateRequest()
      return Shop(after: killed, bug: nil)
    }
    await explorer.replay(["Kill the app and launch it again"])
    let steps = ["The next request fails", "Kill the app and launch it again"]
    await expectFailure("Launching threw") { await explorer.replay(steps) }
  }

  @Test func noAppIsKeptAfterAnExploration() async {
    weak var disk: Disk?
    let explorer = explorer(nil)
    explorer.always("Noted") {
      disk = $0.disk
      return true
    }
    await explorer.explore(steps: 200, seed: 1)
    #expect(disk == nil)
  }
}
