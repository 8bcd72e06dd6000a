/// One run of `walkNavigation`.
@MainActor final class NavigationWalk {
  private let seed: UInt64
  private let location: CallSite
  private let clock: ManualClock = ManualClock()
  private let app: WalkApp = WalkApp()
  private let gate: WalkGate = WalkGate()
  private lazy var random: SplitMix64 = SplitMix64(state: seed)
  private var lastNumber: Int = 0
  /// The callers that have asked and have not been answered, by the number of their question.
  private var waiting: Set<Int> = []
  private var answerCount: Int = 0
  /// The questions that were finished with an answer, which their callers must get.
  private var finished: Set<Int> = []
  /// Those whose callers were cancelled. A veto may keep one open.
  private var abandoned: Set<Int> = []
  /// Those that were asked of a window. Their callers wait for the modal, even once its screens have been replaced.
  private var windowQuestions: Set<Int> = []
  private var callers: [Work] = []
  private var hosts: [(navigator: Navigator, host: any WalkHost)] = []

  init(seed: UInt64, at location: CallSite) {
    self.seed = seed
    self.location = location
  }

  func run(steps: Int, opensWindows: Bool, makeHost: (Navigator) -> any WalkHost) async {
    let store = Store(with: 0, clock: clock)
    let windows = Windows(store: store, routes: app.routes(), middleware: [gate], allowsSeveral: opensWindows) {
      WalkApp.tabs
    }
    let main = windows.openWindow()
    func updateHosts() {
      hosts.removeAll { windows[$0.navigator.id] == nil }
      hosts += windows.all.value.filter { new in !hosts.contains { $0.navigator === new } }.map { ($0, makeHost($0)) }
    }
    for step in 0..<steps {
      updateHosts()
      switch random.below(100) {
      case 0: askToClose(pick(hosts).navigator, unless: main)
      case 1..<40: makeRequest(in: pick(hosts).navigator)
      case 40..<55: pick(hosts).host.makeGesture(using: &random)
      case 55..<80: _ = pick(hosts).host.completeTransition()
      case 80..<85: gate.release(using: &random)
      case 85..<94: await clock.settle()
      case 94..<98: await clock.advance(by: .milliseconds(300))
      default: guard await isConsistent(updateHosts, "at step \(step)") else { return }
      }
    }
    guard await isConsistent(updateHosts, "at the last step") else { return }
    app.navigatesWhenEnded = false
    app.isInOwnRequest = true
    main.cancelWaitingLink()
    main.setRoot(.stack(WalkRoute(number: 0)))
    for navigator in windows.all.value where navigator !== main { windows.close(navigator.id) }
    _ = await isConsistent(updateHosts, "after closing everything")
    expect(waiting.isEmpty && app.screens.count == 1 && app.liveFlows.isEmpty, "Something outlived the last root.")
    expect(answerCount >= steps / 2000, "The walk hardly ever finished a flow. Do the gestures answer alerts?")
    hosts = []
  }

  // MARK: Requests

  private func askToClose(_ navigator: Navigator, unless main: Navigator) {
    guard navigator !== main, let windows = navigator.windows else { return }
    hosts.count > 3 ? own { windows.close(navigator.id) } : windows.askToClose(navigator.id)
  }

  /// Everything outside this is the user's doing or follows from it, and must close no vetoing screen unasked.
  private func own(_ request: () -> Void) {
    app.isInOwnRequest = true
    request()
    app.isInOwnRequest = false
  }

  private func makeRequest(in navigator: Navigator) {
    // Mostly the top screen asks. The others stand for other columns, late taps and work in the background.
    let state = navigator.state
    let entry = [pick(state.entries), pick(state.topStack.entries), state.topStack.top][min(random.below(6), 2)]
    guard let screen = app.screens[entry.id]?.object else { return }
    let router = random.below(8) == 0 ? screen.router.withoutAnimation : screen.router
    let presentation = pick(Self.presentations)
    switch random.below(61) {
    case 0..<6: router.push(anyRoute())
    case 6..<9: router.present(anyRoute(), as: presentation)
    case 9..<13: ask(from: router) { await router.push(WalkQuestion(number: $0)) }
    case 13..<17: ask(from: router) { await router.present(WalkQuestion(number: $0), as: presentation) }
    case 17: ask(from: router) { await router.alert("\($0)", buttons: [.ok, .cancel]).map { _ in 0 } }
    case 18:
      let anchor = presentation.anchor
      ask(from: router) { await router.choose("\($0)", among: [0, 0], from: anchor) { _ in AlertButton("Same") } }
    case 19: ask(from: router) { await router.prompt("\($0)", fields: [AlertField()]).map { $0.count - 1 } }
    case 20: router.alert("Notice \(nextNumber())")
    case 21..<27: own { finish(screen.flow) }
    case 27: own { router.close() }
    case 28: router.askToClose()
    case 29: own { router.popToHere() }
    case 30: own { router.popToRoot() }
    case 31: own { router.dismiss() }
    case 32:
      // A question or a lock must not be copied to another stack.
      let first = state.topStack.entries.contains { $0.id == entry.id } ? state.topStack.entries[0].route : anyRoute()
      own { router.replaceStack(with: [first, anyRoute()].suffix(1 + random.below(2))) }
    case 33..<35, 53: screen.vetoes.value.toggle()
    case 35: screen.proceed.take()?()
    case 36: callers.popLast()?.cancel()
    case 37: navigator.store.dispatch(action: NavigationAction.userSelectedTab(pick(state.roots).id))
    case 38: gate.holdsNextRequest = true
    case 39: screen.flow?.router.push(anyRoute())
    case 40..<42: own { navigator.setRoot(random.below(4) == 0 ? .stack(pick(WalkApp.tabRoutes)) : WalkApp.tabs) }
    case 42 where random.below(4) == 0:
      ask(from: router) { [app] in
        for entry in navigator.state.entries { app.screens[entry.id]?.object?.vetoes.value = false }
        return await navigator.setRoot(WalkQuestion(number: $0))
      }
    case 43: own { navigator.setTabs(WalkApp.tabRoutes.shuffled(using: &random).suffix(1 + random.below(4))) }
    case 44..<48: router.show(anyRoute(), in: pick([.sidebar, .content, .content, .detail, .detail]))
    case 48..<50: own { router.removeFromStack() }
    case 50..<52: own { router.replace(with: anyRoute()) }
    case 52: random.below(2) == 0 ? navigator.cancelWaitingLink() : navigator.bringToFront()
    case 54:
      ask(from: router) { [self] in
        windowQuestions.insert($0)
        return await navigator.present(WalkQuestion(number: $0), as: presentation)
      }
    case 55 where random.below(3) == 0: navigator.present(WalkLock())
    case 55, 56: unlock()
    case 57 where state.modals.isEmpty:
      navigator.tapSelectedTab(state.topStack.id)
    default:
      let path = (0..<random.below(4)).map { _ in anyRoute() }
      let modal = (0..<random.below(3)).map { _ in anyRoute() }
      navigator.open(Destination(pick(WalkApp.tabRoutes), pushing: path).presenting(modal, as: presentation))
    }
  }

  private static let presentations: [Presentation] = [
    .sheet, .fullScreen, .formSheet, .popover(from: "anchor"), .sheet(detents: [.medium]),
    .window,
  ]

  private func ask(from router: Router<WalkRoute>, _ question: @escaping @MainActor (Int) async -> Int?) {
    let number = nextNumber()
    // A caller may belong to the asking screen, or outlive it.
    guard let lifetime = random.below(2) == 0 ? router.lifetime : router.navigator?.lifetime else { return }
    let caller = lifetime.run { [self] in
      waiting.insert(number)
      let answer = await question(number)
      expect(waiting.remove(number) != nil, "A caller was answered twice.")
      if Task.isCancelled { abandoned.insert(number) }
      let wasFinished = finished.remove(number) != nil
      guard answer != 0, !(Task.isCancelled && answer == nil) else { return }
      expect(answer == (wasFinished ? number : nil), "A caller got the wrong answer.")
      if answer != nil { answerCount += 1 }
    }
    caller.isExpendable = true
    callers = callers.suffix(3) + [caller]
  }

  private func unlock() {
    for (navigator, _) in hosts {
      guard let lock = navigator.state.modals.first(where: { $0.layer == .lock }) else { continue }
      return own { navigator.send(.close(lock.stack.entries[0].id), at: location) }
    }
  }

  private func finish(_ flow: WalkFlow?) {
    guard let flow, let number = flow.question, !flow.router.lifetime.isEnded else { return }
    if waiting.contains(number) { finished.insert(number) }
    flow.finish()
  }

  private func anyRoute() -> any Route {
    random.below(4) == 0 ? WalkFlowRoute() : WalkRoute(number: random.below(4))
  }

  private func pick<Element>(_ elements: [Element]) -> Element { elements[random.below(elements.count)] }

  private func nextNumber() -> Int {
    lastNumber += 1
    return lastNumber
  }

  // MARK: Checks

  private func expect(_ holds: Bool, _ problem: @autoclosure () -> String) {
    if !holds { fail("Seed \(seed): \(problem())", at: location) }
  }

  private func comeToRest(_ updateHosts: () -> Void) async {
    gate.holdsNextRequest = false
    // A host may wait for timers of its own, even while it shows the right thing.
    var quietRounds = 0
    for _ in 0..<200 where quietRounds < 2 {
      repeat {
        await clock.settle()
        updateHosts()
      } while gate.release(using: &random) || hosts.contains { $0.host.completeTransition() }
      quietRounds = hosts.allSatisfy { isUpToDate($0.host, with: $0.navigator.state) } ? quietRounds + 1 : 0
      await quietRounds < 2 ? clock.advance(by: .seconds(1)) : clock.settle()
    }
  }

  /// Under a lock, a host lags behind the state.
  private func isUpToDate(_ host: any WalkHost, with state: NavigationState) -> Bool {
    state.isLocked ? host.shown.hasSameTop(as: state) : host.shown == WalkSnapshot(state)
  }

  private func isConsistent(_ updateHosts: () -> Void, _ place: String) async -> Bool {
    await comeToRest(updateHosts)
    if hosts.contains(where: \.navigator.state.isLocked) {
      let areLocked = hosts.allSatisfy { $0.navigator.state.isLocked && isUpToDate($0.host, with: $0.navigator.state) }
      expect(areLocked, "A window does not show its lock on top \(place).")
      unlock()
      await comeToRest(updateHosts)
    }
    // A caller waits for as long as the screen that has vetoed its request keeps `proceed`.
    for screen in app.screens.values { screen.object?.proceed = nil }
    await comeToRest(updateHosts)

    let states = hosts.map(\.navigator.state)
    let shown = hosts.map(\.host.shown)
    let wanted = states.map(WalkSnapshot.init)
    let entries = states.flatMap(\.entries)
    let alive = Set(app.screens.filter { $0.value.object != nil }.keys)
    // A flow may have left its first screen, and a root stays after its caller has had an answer or been cancelled.
    let flows = app.liveFlows
    let questions = Set(flows.compactMap(\.question) + states.flatMap(\.alerts).compactMap { Int($0.title) })
    let roots = states.flatMap(\.roots).flatMap { $0.entries[0].flows + [$0.entries[0]] }.map(\.id)
    let rootQuestions = Set(flows.filter { roots.contains($0.router.id) }.compactMap(\.question))
    let hasVetoed = app.screens.values.contains { $0.object?.wasAsked == true }
    let hasWindowScreen = states.flatMap(\.modals).contains { $0.layer == .window }
    let exempt = rootQuestions.union(hasVetoed ? abandoned : []).union(hasWindowScreen ? windowQuestions : [])
    let checks = [
      "Each host equals its state": shown == wanted,
      "Exactly the open questions wait": waiting.subtracting(exempt) == questions.subtracting(exempt),
      "Exactly the open screens are alive": alive == Set(entries.map(\.id)),
      "Each screen is built once": !app.hasBuiltTwice,
      "No action of the user's closes a vetoing screen unasked": !app.hasLostDraft,
      "No flow outlives its end": !flows.contains { $0.router.lifetime.isEnded },
      "Each open flow is alive": entries.allSatisfy { entry in
        entry.route is WalkRoute || flows.contains { $0.router.id == entry.id }
      },
      "Columns are in order": states.flatMap(\.roots).allSatisfy(hasColumnsInOrder),
    ]
    app.forgetFreed()
    let broken = checks.filter { !$0.value }.keys.sorted()
    guard !broken.isEmpty else { return true }
    let advice = shown == wanted ? [] : ["Does the host complete every step, and resume after each that it refuses?"]
    fail("Seed \(seed): not so \(place).", broken + ["Shown: \(shown)", "Wanted: \(wanted)"] + advice, at: location)
    return false
  }

  private func hasColumnsInOrder(_ stack: NavigationState.Stack) -> Bool {
    let columns = stack.entries.compactMap(\.column)
    return stack.columns.isEmpty
      ? columns.isEmpty
      : columns.count == stack.entries.count && columns.first == .sidebar && columns == columns.sorted()
        && columns.allSatisfy(stack.columns.contains)
  }
}

extension WalkSnapshot {
  init(_ state: NavigationState) {
    self.init(
      roots: state.roots.map { $0.entries.map(\.id) }, selectedIndex: state.selectedIndex,
      modals: state.modals.map { $0.stack.entries.map(\.id) }, alertTitle: state.shownAlert?.title)
  }
}
