import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct QuestionTests {
  let world = World()

  @Test(arguments: [(0, 10), (1, 20), (2, nil)])
  func aDialogTellsChoicesWithOneTitleApart(index: Int, answer: Int?) async {
    let caller = await world.ask {
      await $0.choose("Which?", among: [10, 20], from: "button") { _ in AlertButton("Work") }
    }
    #expect(world.host.alert?.buttons.map(\.title) == ["Work", "Work", "Cancel"])
    #expect(world.host.alert?.isDialog == true && world.host.alert?.anchor == "button")
    world.host.tapAlertButton(at: index)
    #expect(await caller.answers == [answer])
  }

  @Test func aTapOutsideChoosesTheButtonThatCancels() async {
    let caller = await world.ask {
      await $0.choose("Save?", among: [true, false]) { AlertButton("\($0)", role: $0 ? .standard : .cancel) }
    }
    world.host.tapOutside()
    #expect(await caller.answers == [false])
  }

  @Test(arguments: ["Cancel", "OK", ""]) func cancellingADialogChoosesNothingWhateverItsChoicesAreCalled(title: String)
    async
  {
    let caller = await world.ask { await $0.choose("This order", among: ["Ship", title]) { AlertButton($0) } }
    world.host.tapOutside()
    #expect(await caller.answers == [nil])
    let next = await world.ask { await $0.choose("This order", among: ["Ship", title]) { AlertButton($0) } }
    world.host.tapAlertButton(at: 1)
    #expect(await next.answers == [title])
  }

  @Test func aChoiceAfterASecondCancelButtonIsStillItsOwnValue() async {
    let misuses = Log<Misuse>()
    let caller = await Misuse.reporting(to: misuses.add) {
      await world.ask {
        await $0.choose("Which?", among: 1...3) { AlertButton("\($0)", role: $0 < 3 ? .cancel : .standard) }
      }
    }
    world.host.tapAlertButton("3")
    #expect(await caller.answers == [3] && misuses.values.count == 1)
  }

  @Test func aHostThatConfirmsAPromptWithoutItsTextIsReported() async throws {
    let caller = await world.ask { await $0.prompt("Name", fields: [AlertField(text: "Ada")]) }
    let alert = try #require(world.host.alert)
    let misuses = Log<Misuse>()
    Misuse.reporting(to: misuses.add) {
      HostReconciler(navigator: world.navigator).userAnswered(alert.id, with: alert.defaultButton)
    }
    #expect(await caller.answers == [nil] && misuses.values.count == 1)
  }

  @Test func aPromptReturnsWhatWasTypedAndNoTraceShowsIt() async {
    let traced = Log<String>()
    world.navigator.store.trace(in: world.navigator.lifetime) { trace, _ in traced.add(String(reflecting: trace.action))
    }
    let fields = [AlertField("Name", text: "Ada"), AlertField("Password", isSecure: true)]
    let caller = await world.ask { await $0.prompt("Log in", fields: fields) }
    #expect(world.host.alert?.fields == fields)
    world.host.answerPrompt(with: [" Kit ", "hunter2"])
    #expect(await caller.answers == [[" Kit ", "hunter2"]])
    #expect(traced.values.contains { $0.contains("answerAlert") } && !traced.values.contains { $0.contains("hunter2") })
  }

  @Test(arguments: [("OK", ["Ada"]), ("Cancel", nil)])
  func aPromptThatIsNotEditedAnswersWithItsFirstText(button: String, answer: [String]?) async {
    let caller = await world.ask { await $0.prompt("Name", fields: [AlertField(text: "Ada")]) }
    world.host.tapAlertButton(button)
    #expect(await caller.answers == [answer])
  }

  @Test func standardButtonsAreShownTranslatedAndAnswerAsTheyWereGiven() async {
    world.routes.setButtonTitles(ok: "Dobrze", cancel: "Anuluj")
    let alert = await world.ask { await $0.alert("Sure?", buttons: [.ok, .cancel]) }
    let dialog = await world.ask { await $0.choose("Which?", among: ["OK"]) { AlertButton($0) } }
    let prompt = await world.ask { await $0.prompt("Name", fields: [AlertField()]) }
    world.notify("Done")
    let titles = world.navigator.state.alerts.map { $0.buttons.map(\.title) }
    #expect(titles == [["Dobrze", "Anuluj"], ["OK", "Anuluj"], ["Anuluj", "Dobrze"], ["Dobrze"]])
    for title in ["Dobrze", "Anuluj"] { world.host.tapAlertButton(title) }
    world.host.answerPrompt(with: ["Kit"])
    #expect(await alert.answers == [.ok])
    #expect(await dialog.answers == [nil])
    #expect(await prompt.answers == [["Kit"]])
  }

  @Test func questionsWithTheSameWordsAboutDifferentThingsAreBothAsked() async {
    var callers: [Caller<AlertButton>] = []
    for row in [1, 2, 2] {
      callers.append(await world.ask { await $0.alert("Delete?", buttons: [.ok, .cancel], about: row) })
    }
    for title in ["OK", "Cancel"] { world.host.tapAlertButton(title) }
    #expect(await [callers[0].answers, callers[1].answers, callers[2].answers] == [[.ok], [.cancel], [nil]])
  }

  @Test(arguments: [Presentation.formSheet, .popover(from: "button"), .sheet(detents: [.medium, .height(200)])])
  func aPresentationReachesTheHostAndIsASheetInANarrowWindow(presentation: Presentation) async {
    let caller = await world.ask { await $0.present(Question(), as: presentation) }
    #expect(world.host.modals.last?.presentation == presentation)
    world.host.isNarrow = true
    world.host.swipe(.down)
    #expect(await caller.answers == [nil])
  }

  @Test func aTapOutsideAPopoverAsksItsVeto() throws {
    world.top.present(Place("p"), as: .popover(from: "button"))
    try world["p"].hasChanges.value = true
    world.host.tapOutside()
    #expect(try world["p"].attempts == 1)
    try world["p"].hasChanges.value = false
    world.host.tapOutside()
    #expect(world.picture == "home")
  }

  @Test func aDetentIsAlwaysAHeightThatASheetCanHave() {
    let detents: [Presentation.Detent] = [.fraction(.nan), .fraction(7), .height(.infinity), .height(.nan)]
    #expect(detents.allSatisfy { $0 == .large } && Presentation.Detent.height(-1).height == 0)
  }
}
