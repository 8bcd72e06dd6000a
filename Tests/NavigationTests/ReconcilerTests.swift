import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// Writes down the steps that it takes.
@MainActor private final class ScriptedHost: NavigationHost {
  let reconciler: HostReconciler
  var completions: [@MainActor () -> Void] = []
  var completesAtOnce = true
  /// Called first in each step. It says whether to take it.
  var willPerform: () -> Bool = { true }
  private var steps: [String] = []

  init(_ navigator: Navigator) {
    reconciler = HostReconciler(navigator: navigator)
    reconciler.start(self)
    steps = []
  }

  func takeSteps() -> [String] { exchange(&steps, with: []) }

  func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
    guard willPerform() else { return false }
    func names(_ stack: HostStack) -> String { stack.entries.map { "\($0.router.route)" }.joined(separator: " ") }
    switch step {
    case .setRoot: steps.append("root")
    case .setStack(let stack, let animated): steps.append("\(animated ? "animate" : "set") \(names(stack))")
    case .selectTab: steps.append("select")
    case .present(let stack): steps.append("present \(names(stack))")
    case .dismiss: steps.append("dismiss")
    case .showAlert(let alert): steps.append("show \(alert.title)")
    case .hideAlert: steps.append("hide")
    }
    if completesAtOnce { completion() } else { completions.append(completion) }
    return true
  }
}

@MainActor @Suite(.remvvm) struct ReconcilerTests {
  private let world = World(showing: World.tabs)
  private let host: ScriptedHost

  init() {
    host = ScriptedHost(world.navigator)
  }

  @Test func oneTransitionRunsAtATimeAndTheHostEndsAtTheLatestState() {
    host.completesAtOnce = false
    world.push("a", "b")
    world.top.close()
    world.push("c", "d")
    #expect(host.takeSteps() == ["animate one a"])
    host.completions[0]()
    #expect(host.takeSteps() == ["animate one a c d"])
  }

  @Test func aSecondCompletionDoesNotEndTheNextTransition() {
    host.completesAtOnce = false
    world.push("a", "b")
    host.completions[0]()
    world.push("c")
    host.completions[0]()
    #expect(host.takeSteps() == ["animate one a", "animate one a b"])
  }

  @Test func aLinkBecomesOneStepAfterAnother() {
    world.top.present(Place("m"))
    world.top.alert("Sure?")
    _ = host.takeSteps()
    world.navigator.open(Destination(Place("two"), pushing: [Place("x")], presenting: Place("y")))
    #expect(host.takeSteps() == ["hide", "dismiss", "set two x", "select", "present y"])
  }

  @Test func aRefusedStepIsOfferedAgainOnResume() {
    host.willPerform = { false }
    world.push("a")
    host.willPerform = { true }
    #expect(host.takeSteps().isEmpty)
    host.reconciler.resume()
    host.reconciler.resume()
    #expect(host.takeSteps() == ["animate one a"])
  }

  @Test func aPushDuringASwipeSurvivesOnlyIfTheSwipeIsAbandoned() {
    world.push("a")
    world.host.beginSwipe(.back)
    world.push("b")
    #expect(world.picture == "*one a / two")
    world.host.abandonSwipe()
    #expect(world.picture == "*one a b / two")
    world.host.beginSwipe(.back)
    world.push("c")
    world.host.finishSwipe()
    #expect(world.picture == "*one a / two")
  }

  @Test func aLateOrRepeatedReportChangesNothingElse() {
    world.push("a")
    let first = world.top.id
    host.reconciler.userClosed(first)
    world.push("a")
    world.top.alert("Sure?")
    let alert = world.navigator.state.alerts[0]
    host.reconciler.userAnswered(alert.id, with: alert.defaultButton)
    world.top.alert("Sure?")
    let before = world.navigator.state
    _ = host.takeSteps()

    host.reconciler.userClosed(first)
    host.reconciler.userAskedToClose(first)
    host.reconciler.userAnswered(alert.id, with: alert.defaultButton)
    host.reconciler.userSelectedTab(first)
    #expect(world.navigator.state == before && host.takeSteps().isEmpty)
  }

  @Test func aModalPresentedOverOneThatTheUserHadClosedIsDismissedToo() {
    world.top.present(Place("m"))
    let lower = world.top.id
    world.top.present(Place("n"))
    _ = host.takeSteps()
    host.reconciler.userClosed(lower)
    #expect(host.takeSteps() == ["dismiss", "dismiss"])
    #expect(world.picture == "*one / two")
  }

  @Test func aModalWhoseStackWasReplacedBeforeItsDismissalWasReportedIsShownAgain() {
    world.top.present(Place("m"))
    let replaced = world.top.id
    world.top.replaceStack(with: [Place("n")])
    _ = host.takeSteps()
    for _ in 0..<2 { host.reconciler.userClosed(replaced) }
    #expect(host.takeSteps() == ["dismiss", "present n"])
  }

  @Test(arguments: [false, true]) func aHostMayReportFromInsideAStep(takesIt: Bool) {
    world.push("a")
    var swiped: NavigationID? = world.top.id
    host.willPerform = { [reconciler = host.reconciler] in
      guard let entry = swiped.take() else { return true }
      reconciler.userClosed(entry)
      return takesIt
    }
    world.push("b")
    #expect(host.takeSteps() == ["animate one a"] + (takesIt ? ["animate one a b"] : []) + ["animate one"])
    #expect(world.picture == "*one / two")
  }

  @Test func aHostThatRefusesAndResumesForEverIsMisuse() {
    host.willPerform = { [reconciler = host.reconciler] in
      reconciler.resume()
      return false
    }
    #expect(misuse { world.push("a") }.first?.problem.hasPrefix("ScriptedHost keeps refusing") == true)
  }

  @Test func startingTwiceIsMisuse() {
    #expect(misuse { host.reconciler.start(host) }.map(\.line) == [#line])
  }

  @Test func aDepartingViewMayStillReadItsLastValues() {
    world.push("a")
    weak let entry = world.navigator.top
    host.completesAtOnce = false
    world.top.close()
    #expect(entry?.lifetime.isEnded == true)
    #expect((entry?.viewModel as? PlaceViewModel)?.router.route == Place("a"))
    host.completions[0]()
    #expect(entry == nil)
  }

  @Test func aReconcilerIsFreedWithItsHostEvenDuringATransition() {
    var other: ScriptedHost? = ScriptedHost(world.navigator)
    other?.completesAtOnce = false
    world.push("a")
    weak let reconciler = other?.reconciler
    let completions = other?.completions ?? []
    other = nil
    for completion in completions { completion() }
    #expect(reconciler == nil && completions.count == 1)
  }

  @Test func aViewTableMakesTheLatestViewThatFitsAndReportsAMissingOne() {
    let views = ViewTable<String>()
    let reports = misuse { #expect(views.view(for: world.navigator.top) == nil) }
    #expect(reports.map(\.remedy) == ["Call `views.add(PlaceViewModel.self) { … }`."])
    views.add(PlaceViewModel.self) { _, _ in "earlier" }
    views.add(PlaceViewModel.self) { viewModel, _ in "view of \(viewModel.router.route)" }
    views.add(Int.self) { _, _ in "number" }
    #expect(views.view(for: world.navigator.top) == "view of one")
  }
}
