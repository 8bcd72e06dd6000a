import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct MiddlewareTests {
  private let held = Log<Interceptor<NavigationAction, NavigationState>>()

  private func world(holding matches: @escaping (NavigationAction) -> Bool) -> World {
    World(middleware: [
      NavigationHook { [held] action, interceptor, _ in matches(action) ? held.add(interceptor) : interceptor.next() }
    ])
  }

  private func worldHoldingPushes() -> World {
    world { if case .push = $0 { true } else { false } }
  }

  @Test func aDroppedRequestAnswersItsCallerOnce() async {
    let world = World(middleware: [NavigationHook { _, _, _ in }])
    #expect(await world.ask { await $0.push(Question()) }.answers == [nil])
    #expect(await world.ask { await $0.alert("Sure?") }.answers == [nil])
    #expect(world.picture == "home")
  }

  @Test func aDelayedRequestKeepsItsCallerWaiting() async {
    let world = worldHoldingPushes()
    let caller = await world.ask { await $0.push(Question()) }
    world.navigator.selectTab(Place("home"))
    #expect(await caller.answers.isEmpty)
    held.values[0].next()
    world.flows.values[0].finish(with: 1)
    #expect(await caller.answers == [1])
  }

  @Test(arguments: [false, true]) func aDelayedRequestThatComesToNothingAnswersItsCallerOnce(isDropped: Bool) async {
    let world = worldHoldingPushes()
    let caller = await world.ask { await $0.push(Question()) }
    world.top.present(Place("m"))
    if isDropped { held.values = [] } else { held.values[0].next() }
    #expect(await caller.answers == [nil])
    #expect(world.picture == "home + m")
  }

  @Test func aDelayedRequestWhoseCallerHasLeftIsNeverShown() async {
    let world = worldHoldingPushes()
    let caller = await world.ask { await $0.push(Question()) }
    caller.work.cancel()
    #expect(await caller.answers == [nil])
    world.host.holdsTransitions = true
    held.values.removeFirst().next()
    #expect(world.picture == "home" && !world.host.isInTransition)
    await world.host.expectNoLeaks()
  }

  @Test func aDelayedFinishLosesToASwipe() async {
    let world = world { if case .finish = $0 { true } else { false } }
    let caller = await world.ask { await $0.present(Question()) }
    world.flows.values[0].finish(with: 1)
    world.host.swipe(.down)
    held.values[0].next()
    #expect(await caller.answers == [nil])
  }

  @Test func aReplacedRequestIsAnsweredByItsOwnEntryAlone() async {
    let world = worldHoldingPushes()
    let home = world.top.id
    let redirected = await world.ask { await $0.push(Question()) }
    held.values[0].next(action: .present(.init(Place("login")), as: .sheet, from: home))
    #expect(await redirected.answers == [nil])
    #expect(world.picture == "home + login")

    let restyling = World(middleware: [
      NavigationHook { action, interceptor, _ in
        guard case .push(let entry, let asker) = action else { return interceptor.next() }
        interceptor.next(action: .present(entry, as: .sheet, from: asker))
      }
    ])
    let caller = await restyling.ask { await $0.push(Question()) }
    #expect(restyling.picture == "home + Question")
    restyling.flows.values[0].finish(with: 1)
    #expect(await caller.answers == [1])
  }

  @Test func aRedirectedRequestOpensWhereTheOriginalWouldHave() {
    let redirect = NavigationHook { action, interceptor, _ in
      interceptor.next(
        action: action.route as? Place == Place("secret") ? action.redirected(to: Place("login")) : action)
    }
    let world = World(showing: .stack(Sidebar()), middleware: [redirect])
    var places: [String] { world.navigator.state.entries.map { "\($0.route) \($0.column.map { "\($0)" } ?? "modal")" } }
    world.top.show(Place("secret"), in: .detail)
    #expect(places == ["side sidebar", "login detail"])
    world.top.push(Place("secret"))
    world.top.push(Place("a"))
    world.top.replace(with: Place("secret"))
    world.top.present(Place("secret"), as: .formSheet)
    #expect(places == ["side sidebar", "login detail", "login detail", "login detail", "login modal"])
    #expect(world.navigator.state.modals.map(\.presentation) == [.formSheet])
  }

  @Test func redirectingARequestForSeveralRoutesIsReportedAndOpensNone() {
    let world = World(middleware: [
      NavigationHook { action, interceptor, _ in interceptor.next(action: action.redirected(to: Place("login"))) }
    ])
    let reports = misuse { world.top.replaceStack(with: [Place("home"), Place("secret")]) }
    #expect(reports.count == 1 && world.picture == "home")
  }

  @Test func aDroppedGestureBringsTheScreenBack() {
    let world = world { if case .userClosed = $0 { true } else { false } }
    world.push("a")
    world.host.back()
    #expect(world.picture == "home a")
  }

  @Test func aNavigatorsOwnMiddlewareCanNavigate() {
    let world = World(middleware: [
      NavigationHook { action, interceptor, dispatcher in
        guard case .push = action else { return interceptor.next() }
        dispatcher.navigate { $0.top.router.alert("Members only") }
      }
    ])
    world.push("a")
    #expect(world.picture == "home ! Members only")
  }

  @Test func appMiddlewareNavigatesEveryWindowAtOnceAndHostsCatchUpAfterTheTurn() {
    let seen = Log<String>()
    weak var current: World?
    let world = World(appMiddleware: [
      Hook<Add, Int> { _, interceptor, dispatcher in
        interceptor.next { _ in
          dispatcher.navigate { navigator in
            navigator.setRoot(World.tabs)
            seen.add("\(navigator.top.router.route) \(current?.picture ?? "")")
          }
        }
      }
    ])
    current = world
    let second = Navigator(store: world.store, routes: world.routes, showing: .stack(Place("other")))
    world.store.dispatch(action: Add(amount: 1))
    #expect(seen.values == ["one home", "one home"])
    #expect(world.picture == "*one / two" && second.state.hasTabs)
  }

  @Test func aDispatcherWhoseValueHasChangedDoesNotNavigate() {
    let world = World()
    let stale = world.store.dispatcher.during(\Int.self)
    world.store.dispatch(action: Add(amount: 1))
    stale.navigate { $0.setRoot(World.tabs) }
    #expect(world.picture == "home")
  }
}
