import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct NoteRoute: AnsweringRoute {
  typealias Answer = String
}

@MainActor @Observable private final class NoteModel {
  var text = ""
  private(set) var attempts = 0
  private let router: Router<NoteRoute>

  init(router: Router<NoteRoute>) {
    self.router = router
    router.vetoDismissal {
      !self.text.isEmpty
    } onAttempt: { proceed in
      self.attempts += 1
      router.lifetime.run { if await router.alert("Discard?", buttons: [.ok, .cancel]) == .ok { proceed() } }
    }
  }

  func save() {
    router.finish(with: text)
  }

  func askForANumber() {
    router.lifetime.run { self.text = await self.router.present(Question()).map { "\($0)" } ?? "none" }
  }
}

@MainActor @Suite(.remvvm) struct ObservableVetoTests {
  let world = World()

  private func openNote() throws -> NoteModel {
    world.routes.screen(NoteRoute.self, NoteModel.init)
    world.top.push(NoteRoute())
    return try world.host.viewModel()
  }

  @Test(arguments: ["back", "swipe", "link", "custom button"])
  func aVetoSeesAnEditThatWasJustMade(attempt: String) throws {
    let note = try openNote()
    let id = world.top.id
    note.text = "a"
    switch attempt {
    case "back": world.host.back()
    case "swipe": world.host.swipe(.back)
    case "link": world.navigator.open(Destination(Place("home")))
    default: HostReconciler(navigator: world.navigator).userAskedToClose(id)
    }
    #expect(world.top.id == id && note.attempts == 1)
  }

  @Test(arguments: ["back", "link"])
  func aVetoIsLiftedByAnEditThatWasJustMade(attempt: String) async throws {
    let note = try openNote()
    note.text = "a"
    await settle()
    #expect(!HostReconciler(navigator: world.navigator).allowsClosing(world.top.id))
    note.text = ""
    if attempt == "back" { world.host.back() } else { world.navigator.open(Destination(Place("home"))) }
    #expect(world.picture == "home" && note.attempts == 0)
  }

  @Test(arguments: ["state", "plain property", "two-way value"])
  func aVetoIsRightWhateverItReads(kind: String) throws {
    let note = try openNote()
    let plain = Log<Void>()
    world.push("other")
    let text = TwoWayValue(note, \.text)
    let router = world.top
    router.vetoDismissal { [store = world.store] in
      store.state != 0 || !plain.values.isEmpty || (text.value != "" && !router.lifetime.isRunning(key: "save"))
    }
    switch kind {
    case "state": world.store.dispatch(action: Add(amount: 1))
    case "plain property": plain.add(())
    default: note.text = "a"
    }
    #expect(!HostReconciler(navigator: world.navigator).allowsClosing(router.id))
    world.host.back()
    #expect(world.top == router)
    router.close()
  }

  @Test func aWaitingLinkSeesAnEditToAnotherScreen() throws {
    let note = try openNote()
    world.push("draft")
    world.topViewModel?.hasChanges.value = true
    world.navigator.open(Destination(Place("home")))
    note.text = "a"
    world.topViewModel?.proceed?()
    #expect(world.picture == "home NoteRoute()" && note.attempts == 1)
  }

  @Test func aHostThatSawAnEditWhichWasUndoneIsNotified() async throws {
    let note = try openNote()
    let id = world.top.id
    let reconciler = HostReconciler(navigator: world.navigator)
    let allowed = Log<Bool>()
    note.text = "a"
    CurrentValue(observing: { reconciler.allowsClosing(id) }).subscribe(in: world.store.lifetime, allowed.add)
    note.text = ""
    await settle()
    #expect(allowed.values == [false, true])
  }

  @Test func aModelThatItsVetoCapturesIsFreedWithItsScreen() async throws {
    try openNote().text = "a"
    world.host.back()
    await settle()
    world.host.tapAlertButton("OK")
    await world.host.expectNoLeaks()
    #expect(world.picture == "home")
  }
}

@MainActor @Suite(.remvvm) struct PreviewTests {
  @Test func aTestSeesWhatAScreenAsksForAndAnswersIt() async {
    let router = Router.preview(NoteRoute())
    let note = NoteModel(router: router)
    let host = TestHost(router)
    note.askForANumber()
    await host.settle()
    #expect(host.routes.map { "\($0)" } == ["Question"])
    host.finishScreen(Question(), with: 7)
    await host.settle()
    #expect(note.text == "7")

    note.askForANumber()
    await host.settle()
    host.swipe(.down)
    await host.settle()
    #expect(note.text == "none" && host.answer(of: Question()) == nil)
    note.save()
    #expect(host.answer(of: NoteRoute()) == "none" && router.lifetime.isEnded)
  }

  @Test func vetoesAndAlertsWorkInAPreview() async {
    let router = Router.preview(NoteRoute())
    let note = NoteModel(router: router)
    let host = TestHost(router)
    note.text = "a"
    host.swipe(.down)
    await host.settle()
    #expect(host.alert?.title == "Discard?")
    host.tapAlertButton("OK")
    await host.settle()
    #expect(router.lifetime.isEnded && host.answer(of: NoteRoute()) == nil)
  }

  @Test func requestsFollowTheUsualRulesAndShowInALaterHost() {
    let router = Router.preview(Place("list"))
    for _ in 0..<2 { router.push(Place("detail")) }
    #expect(TestHost(router).routes.map { "\($0)" } == ["list", "detail"])
    router.dismiss()
    #expect(TestHost(router).modals.isEmpty)
  }

  @Test func finishingARouteThatIsNotShownFailsTheTest() {
    let router = Router.preview(Place("list"))
    withKnownIssue {
      TestHost(router).finishScreen(Question(), with: 1)
    } matching: {
      $0.comments.first?.rawValue == "Question cannot be finished, since the user sees [list]."
    }
    router.close()
  }

  @Test func askingForAnAnswerThatTheHostDidNotSeeFailsTheTest() {
    let router = Router.preview(Question())
    router.finish(with: 1)
    withKnownIssue {
      _ = TestHost(router).answer(of: Question())
    } matching: {
      $0.comments.first?.rawValue == "No screen of Question has closed since this host was made."
    }
  }

  @Test func aPreviewRunsItsWorkThoughNobodyRetainsItsRouter() async {
    let done = Log<Void>()
    weak var navigator: Navigator?
    do {
      let router = Router.preview(Place("list"))
      navigator = router.navigator
      router.lifetime.run { done.add(()) }
    }
    await settle()
    #expect(done.values.count == 1)
    navigator?.top.router.close()
    await settle()
    #expect(navigator == nil)
  }

  @Test func closingAPreviewFreesItsModel() async {
    await expectReleased {
      let router = Router.preview(NoteRoute())
      defer { router.close() }
      return NoteModel(router: router)
    }
  }
}
