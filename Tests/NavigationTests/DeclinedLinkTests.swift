import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct DeclinedLinkTests {
  enum Style: CaseIterable { case alert, ownButtons, dialog, ignoringProceed, sheet }

  let world = World(showing: World.tabs)
  let link = Destination(Place("two"), pushing: [Place("x")])

  private func openEditor(_ style: Style) {
    world.top.present(Place("editor"))
    let router = world.top
    let yes = AlertButton("Yes", role: .destructive)
    let no = AlertButton("No", role: style == .ownButtons || style == .ignoringProceed ? .standard : .cancel)
    let agrees: @MainActor () async -> Bool = {
      switch style {
      case .dialog: await router.choose("Discard?", among: [yes, no]) { $0 } == yes
      case .sheet: await router.present(Question()) == 1
      default: await router.alert("Discard?", buttons: [yes, no]) == yes
      }
    }
    router.vetoDismissal {
      true
    } onAttempt: { proceed in
      if style == .ignoringProceed {
        router.lifetime.run { if await agrees() { router.close() } }
      } else {
        router.lifetime.run { if await agrees() { proceed() } }
      }
    }
  }

  private func answer(_ agrees: Bool, _ style: Style) async {
    await settle()
    if style == .sheet {
      world.flows.values[0].finish(with: agrees ? 1 : 0)
    } else {
      world.host.tapAlertButton(agrees ? "Yes" : "No")
    }
    await settle()
  }

  @Test(arguments: Style.allCases) func aLinkThatTheUserDeclinedNeverOpensLater(style: Style) async {
    openEditor(style)
    world.navigator.open(link)
    await answer(false, style)
    world.top.close()
    #expect(world.picture == "*one / two")
  }

  @Test(arguments: Style.allCases) func aLinkThatTheUserAgreedToOpens(style: Style) async {
    openEditor(style)
    world.navigator.open(link)
    await answer(true, style)
    #expect(world.picture == "one / *two x")
  }

  @Test func aSecondLinkDuringTheQuestionIsTheOneThatOpens() async {
    openEditor(.alert)
    world.navigator.open(Destination(Place("two")))
    await settle()
    world.navigator.open(link)
    await answer(true, .alert)
    #expect(world.picture == "one / *two x")
  }

  @Test func droppingProceedDeclinesButAScreenThatAsksNothingDoesNot() async throws {
    world.top.present(Place("editor"))
    try world["editor"].hasChanges.value = true
    world.navigator.open(link)
    try world["editor"].proceed = nil
    await settle()
    #expect(world.navigator.state.waitingLink == nil)

    world.top.vetoDismissal(while: { true })
    world.navigator.open(link)
    await settle()
    world.top.close()
    #expect(world.picture == "one / *two x")
  }

  @Test func aWaitingLinkCanBeCancelled() {
    world.navigator.open(Destination(Place("admin")))
    world.navigator.cancelWaitingLink()
    world.navigator.setTabs(["one", "admin"].map(Place.init))
    #expect(world.picture == "*one / admin")
  }

  @Test func aLinkThatOnlyActsPassesVetoesAndLeavesAnotherWaiting() {
    openEditor(.alert)
    world.navigator.open(Destination(Place("admin")))
    for _ in 0..<2 { world.navigator.open(Destination(dispatching: Add(amount: 1))) }
    #expect(
      world.store.state == 2 && world.picture == "*one / two + editor" && world.navigator.state.waitingLink != nil)
  }

  @Test func aLinkReachesAScreenInsideASheet() {
    world.navigator.open(link.presenting([Question(), Place("inner")], as: .formSheet))
    #expect(world.picture == "one / *two x + Question inner" && world.host.modals[0].presentation == .formSheet)
  }
}
