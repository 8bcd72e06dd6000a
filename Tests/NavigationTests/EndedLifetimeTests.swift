import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// A screen whose lifetime the app has ended by hand.
@MainActor @Suite(.remvvm) struct EndedLifetimeTests {
  let world = World()

  @Test(arguments: ["close", "dismiss", "swipe"])
  func itCanBeClosedAtOnceEvenIfItHadAVeto(way: String) async {
    world.top.present(Place("sheet"))
    world.topViewModel?.hasChanges.value = true
    let router = world.top
    router.lifetime.end()
    if way == "close" { router.close() } else if way == "dismiss" { router.dismiss() } else { world.host.swipe(.down) }
    #expect(world.picture == "home" && world.ended.values == ["sheet"])
  }

  @Test func itClosesByItselfWithTheScreensAboveIt() async {
    world.push("a")
    let lifetime = world.top.lifetime
    world.push("b")
    lifetime.end()
    await world.host.expectNoLeaks()
    #expect(world.picture == "home" && world.ended.values == ["a", "b"])
  }

  @Test(arguments: [7, nil])
  func itsCallerIsAnsweredOnce(answer: Int?) async {
    let caller = await world.ask { await $0.present(Question()) }
    let router = world.flows.values[0]
    router.lifetime.end()
    if let answer { router.finish(with: answer) }
    #expect(await caller.answers == [answer] && world.picture == "home")
  }

  @Test func itOpensNothing() {
    world.push("a")
    world.top.lifetime.end()
    world.push("b")
    world.top.alert("Late")
    #expect(world.picture == "home a")
  }

  @Test func aFirstScreenStaysAndNoLongerVetoes() async {
    world.topViewModel?.hasChanges.value = true
    world.top.lifetime.end()
    await settle()
    #expect(world.picture == "home" && HostReconciler(navigator: world.navigator).allowsClosing(world.top.id))
  }
}
