import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

/// One launch of an app that has scenes.
@MainActor private final class Launch {
  let application: UIApplication
  let windows: Windows
  private let library = Library()
  private let scenes: WindowScenes
  private var navigators: [UISceneSession: WindowID] = [:]

  init(_ application: UIApplication = UIApplication(), restoring ids: [WindowID] = []) {
    self.application = application
    windows = Windows(store: library.store, routes: library.routes) { .stack(PageRoute("home")) }
    for id in ids { windows.openWindow(id) }
    scenes = WindowScenes(windows, in: application)
    application.connectScene = { [weak self] in
      self?.navigators[$0.session] = self?.scenes.navigator(for: $0.session).id
    }
  }

  var open: [WindowID] { windows.all.value.map(\.id) }
  var active: UISceneSession? { application.openSessions.first { $0.scene?.activationState == .foregroundActive } }

  func id(of session: UISceneSession?) -> WindowID? { session.flatMap { navigators[$0] } }

  func rest() async {
    repeat { await ManualClock.ofTest().advance(by: .seconds(1)) } while application.advance()
  }
}

@MainActor @Suite(.remvvm) struct SceneTests {
  @Test func aWindowThatTheAppOpensGetsASceneWhichGoesWithItsAnswer() async throws {
    let launch = Launch()
    let answers = Log<Int?>()
    let first = launch.application.activate()
    let router = try #require(launch.windows.front?.top.router)
    router.lifetime.run { answers.add(await router.present(QuestionRoute(), as: .window)) }
    await launch.rest()
    #expect(launch.open == [first, launch.active].map(launch.id) && launch.open.count == 2)
    launch.windows.front?.page?.finish(7)
    await launch.rest()
    #expect(answers.values == [7] && launch.application.openSessions == [first])
  }

  @Test func aWindowThatClosesBeforeItsSceneConnectsLeavesNoScene() async {
    let launch = Launch()
    let first = launch.application.activate()
    let window = launch.windows.openWindow()
    await ManualClock.ofTest().settle()
    launch.windows.close(window.id)
    await launch.rest()
    #expect(launch.open == [launch.id(of: first)] && launch.application.openSessions == [first])
  }

  @Test func theFrontWindowAndTheActiveSceneFollowEachOther() async {
    let launch = Launch()
    let first = launch.application.activate()
    let second = launch.application.activate()
    launch.application.activate(first)
    #expect(launch.windows.front?.id == launch.id(of: first) && !launch.application.advance())
    launch.windows.all.value[0].bringToFront()
    await launch.rest()
    #expect(launch.active === second)
  }

  @Test func aSceneThatBecomesActiveWithoutTheFocusIsNotTheFrontWindow() {
    let launch = Launch()
    let first = launch.application.activate()
    let second = launch.application.activate()
    launch.application.activate(first, focus: false)
    #expect(launch.windows.front?.id == launch.id(of: second))
  }

  @Test func aDisconnectedSceneKeepsItsWindowAndADiscardedOneClosesIt() async {
    let launch = Launch()
    let first = launch.application.activate()
    let second = launch.application.activate()
    let both = launch.open
    launch.application.disconnect(first)
    await launch.rest()
    launch.application.activate(first)
    #expect(launch.open == both.reversed() && launch.id(of: first) == both[0])

    // The app switcher discards a disconnected scene with no notification.
    launch.application.disconnect(second)
    await launch.rest()
    launch.application.discard(second)
    launch.application.activate(first)
    await launch.rest()
    #expect(launch.open == [both[0]])
  }

  @Test func afterARelaunchEachSceneHasItsOwnWindowAndThoseOfDiscardedOnesClose() async {
    let old = Launch()
    let sessions = (0..<3).map { _ in old.application.activate() }
    let ids = old.open
    let application = old.application.relaunched()
    application.discard(sessions[2])
    let launch = Launch(application, restoring: ids)
    application.activate(sessions[0])
    await launch.rest()
    #expect(launch.open == [ids[1], ids[0]] && sessions[1].scene == nil)
    application.activate(sessions[1])
    #expect(sessions.prefix(2).map(launch.id) == [ids[0], ids[1]])
  }

  @Test func afterAForcedQuitTheNewSceneShowsTheSavedWindow() async {
    let launch = Launch(restoring: [WindowID("saved")])
    let session = launch.application.activate()
    await launch.rest()
    #expect(launch.id(of: session) == WindowID("saved") && launch.open.count == 1)
  }

  @Test func aWindowThatTheSystemRefusesIsReportedAndGivesNil() async throws {
    let launch = Launch()
    let reports = Log<String>()
    launch.application.supportsMultipleScenes = false
    launch.application.activate()
    let router = try #require(launch.windows.front?.top.router)
    let answer = Log<Int?>()
    let asking = router.lifetime.run { answer.add(await router.present(QuestionRoute(), as: .window)) }
    await ManualClock.ofTest().settle()
    let report: @MainActor (Misuse) -> Void = { reports.add($0.remedy) }
    await Misuse.reporting(to: report) {
      launch.application.advance()
      await asking.wait()
    }
    #expect(answer.values == [nil] && reports.values.count == 1 && launch.open.count == 1)
  }

  @Test func freeingItFreesTheWindows() async {
    await expectReleased {
      let launch = Launch()
      launch.application.activate()
      return launch.windows
    }
  }
}
