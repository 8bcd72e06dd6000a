import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct AlertTests {
  let world = World()
  let delete = AlertButton("Delete", role: .destructive)

  @Test func alertsReturnTheChosenButtonAndQueueBehindEachOther() async {
    let first = await world.ask { await $0.alert("First", message: "Why", buttons: [delete, .cancel]) }
    let second = await world.ask { await $0.alert("Second", buttons: [delete, .cancel]) }
    #expect(world.picture == "home ! First" && world.host.alert?.message == "Why")
    world.host.tapAlertButton("Delete")
    #expect(await [first.answers, second.answers] == [[delete], []])
    #expect(world.picture == "home ! Second")
    world.host.tapAlertButton()
    #expect(await second.answers == [.cancel])
    #expect(world.picture == "home")
  }

  @Test func escapeChoosesTheButtonThatCancelsOrTheOnlyOne() async {
    for (buttons, escape) in [([.ok, .cancel], AlertButton.cancel), ([.ok], .ok), ([.ok, delete], nil)] {
      _ = await world.ask { await $0.alert("Sure?", buttons: buttons) }
      #expect(world.host.alert?.escapeButton?.title == escape?.title && world.host.alert?.defaultButton.title == "OK")
      world.host.tapAlertButton()
    }
  }

  @Test func alertsVanishWithTheirOwner() async {
    let home = world.top
    world.push("a")
    let shown = await world.ask { await $0.alert("Shown") }
    let queued = await world.ask { await $0.alert("Queued") }
    _ = await world.ask { _ in await home.alert("Stays") }
    world.top.close()
    #expect(await [shown.answers, queued.answers] == [[nil], [nil]])
    #expect(world.picture == "home ! Stays")
  }

  @Test func cancellingTheCallerWithdrawsItsAlert() async {
    let caller = await world.ask { await $0.alert("Sure?") }
    caller.work.cancel()
    #expect(await caller.answers == [nil])
    #expect(world.picture == "home")
  }

  @Test func aDoubleTapShowsAnAlertOnceWhileADeliberateRepeatWorks() {
    for _ in 0..<2 { world.top.alert("Saved") }
    world.host.tapAlertButton()
    #expect(world.picture == "home")
    world.top.alert("Saved")
    #expect(world.picture == "home ! Saved")
  }

  @Test func anAlertStepsAsideForAModalAndComesBack() async {
    let caller = await world.ask { await $0.alert("Sure?") }
    world.host.holdsTransitions = true
    world.top.present(Place("m"))
    for picture in ["home", "home + m", "home + m ! Sure?"] {
      #expect(world.picture == picture)
      world.host.completeTransition()
    }
    world.host.tapAlertButton()
    #expect(await caller.answers == [.ok])
  }

  @Test func anAlertHasAtLeastOneButtonAndAtMostOneThatCancels() async {
    defer { world.store.lifetime.end() }
    let reports = await misuse {
      _ = await world.ask { await $0.alert("Two", buttons: [.cancel, delete, AlertButton("No", role: .cancel)]) }
      _ = await world.ask { await $0.alert("None", buttons: []) }
    }
    #expect(reports.count == 1)
    #expect(world.navigator.state.alerts.map { $0.buttons.map(\.title) } == [["Cancel", delete.title], ["OK"]])
  }
}
