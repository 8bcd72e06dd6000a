import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Passcode: LockRoute, AnsweringRoute, CustomStringConvertible {
  typealias Answer = Bool
  let description = "lock"
}

/// Notes what it shows after every step.
@MainActor private final class WatchingHost: NavigationHost {
  let reconciler: HostReconciler
  var tops: [String] = []

  init(_ navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
    reconciler.start(self)
  }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    if let top = reconciler.shown.topStack {
      let name = reconciler.isHiddenByLock(top.id) ? "hidden" : "\(top.entries[0].router.route)"
      tops.append(reconciler.shown.alert?.title ?? name)
    }
    completion()
    return true
  }
}

@MainActor @Suite(.remvvm) struct WindowScreenTests {
  let world = World()

  init() {
    world.routes.screen(Passcode.self) { $0 }
  }

  private func signIn() async -> Caller<Int> {
    await world.ask { await $0.navigator?.present(Question()) }
  }

  private func lock(_ navigator: Navigator) throws -> Router<Passcode> {
    navigator.present(Passcode())
    return try TestHost(navigator).viewModel(Router<Passcode>.self)
  }

  @Test func callersShareOneScreenAndItsAnswer() async {
    world.top.present(Place("sheet"))
    let callers = [await signIn(), await signIn(), await signIn()]
    #expect(world.picture == "home + sheet + Question" && world.flows.values.count == 1)
    callers[0].work.cancel()
    await settle()
    world.flows.values[0].finish(with: 7)
    for (caller, answer) in zip(callers, [nil, 7, 7]) { #expect(await caller.answers == [answer]) }

    let next = await signIn()
    world.host.swipe(.down)
    #expect(await next.answers == [nil] && world.picture == "home + sheet")
    await world.host.finish()
  }

  @Test func itClosesWhenItsLastCallerLeavesOrTheRootChanges() async {
    await signIn().work.cancel()
    await settle()
    #expect(world.picture == "home")
    let caller = await signIn()
    world.navigator.setRoot(.stack(Place("login")))
    #expect(await caller.answers == [nil] && world.picture == "login")
  }

  @Test func theOtherScreensGoOnUnderIt() async {
    world.push("a")
    let screen = world.top
    let caller = await signIn()
    screen.present(Place("receipt") as any Route)
    #expect(world.picture == "home a + receipt + Question")
    screen.close()
    world.navigator.open(Destination(Place("home"), pushing: [Place("linked")]))
    #expect(await caller.answers.isEmpty && world.picture == "home linked + Question")
  }

  @Test func nothingAppearsOverALockOrLiftsIt() async throws {
    world.top.present(Place("sheet"))
    let sheet = world.top
    let host = WatchingHost(world.navigator)
    let passcode = try lock(world.navigator)
    host.tops = []

    sheet.close()
    world.top.present(Place("promo") as any Route)
    world.navigator.setRoot(.stack(Place("next")))
    let caller = await signIn()
    world.notify("Notice")
    world.navigator.open(Destination(Place("next"), pushing: [Place("linked")], dispatching: Add(amount: 1)))
    host.reconciler.userAskedToClose(passcode.id)
    #expect(host.tops.isEmpty && !host.reconciler.allowsClosing(passcode.id) && world.store.state == 0)

    passcode.finish(with: true)
    #expect(host.tops.first == "hidden" && !host.tops.contains("home"))
    #expect(
      await caller.answers.isEmpty && world.picture == "next linked + Question ! Notice" && world.store.state == 1)
  }

  @Test func aLockComesBeforeTheModalsUnderItAndCanAskItsOwnQuestions() throws {
    world.top.present(Place("sheet"))
    world.notify("Notice")
    world.top.present(Passcode())
    let host = WatchingHost(world.navigator)
    let passcode = try world.host.viewModel(Router<Passcode>.self)
    passcode.alert("Wrong code")
    #expect(host.tops == ["hidden", "lock", "Wrong code"])
    world.host.tapAlertButton()
    passcode.present(Place("help"))
    #expect(world.picture == "home + sheet + lock + help")
    passcode.close()
    #expect(world.picture == "home + sheet ! Notice")
  }

  @Test func aLockCoversEveryWindowUntilOneUnlocks() async throws {
    let windows = Windows(store: world.store, routes: world.routes) { .stack(Place("home")) }
    let caller = await world.ask { _ in await windows.present(Passcode()) }
    let first = await windows.start()
    first.top.router.present(Place("document"), as: .window)
    let third = windows.openWindow()
    windows.close(first.id)
    #expect(windows.all.value.map(\.state.isLocked) == [true, true])

    try lock(third).finish(with: true)
    #expect(await caller.answers == [true] && windows.all.value.map(\.state.isLocked) == [false, false])
  }

  @Test func onlyItsOwnRouterLiftsALock() throws {
    let passcode = try lock(world.navigator)
    passcode.push(Place("forgot"))
    try world["forgot"].router.replaceStack(with: [Place("help")])
    #expect(world.picture == "home + lock help")
    try world["help"].router.dismiss()
    #expect(world.picture == "home + lock")
    passcode.dismiss()
    #expect(world.picture == "home")
  }

  @Test func aLockThatIsNotPresentedIsMisuse() {
    #expect(misuse { world.top.push(Passcode()) }.map(\.remedy) == ["Show a `LockRoute` with `present`."])
  }

  @Test func whatClosesUnderALockIsFreedWhenThatLifts() async throws {
    let passcode = try lock(world.navigator)
    world.navigator.setRoot(.stack(Place("login")))
    passcode.close()
    await world.host.expectNoLeaks()
    #expect(world.picture == "login")
  }

  @Test func aLockOutlastsItsCallers() async {
    await world.ask { await $0.present(Passcode()) }.work.cancel()
    await settle()
    #expect(world.picture == "home + lock")
  }

  @Test func windowsShareAScreenAndItEndsWithItsWindow() async {
    let windows = Windows(store: world.store, routes: world.routes) { .stack(Place("home")) }
    let back = windows.openWindow()
    let front = windows.openWindow()
    let callers = [
      await world.ask { _ in await back.present(Question()) },
      await world.ask { _ in await windows.present(Question()) },
    ]
    #expect(back.state.modals.isEmpty && front.state.modals.count == 1)
    windows.close(front.id)
    for caller in callers { #expect(await caller.answers == [nil]) }
  }
}
