import ReMVVMUIKit
import Testing
import UIKit

extension Assumptions {
  @MainActor struct SceneTests {
    @Test(.onPad) func aWindowGetsANewSceneAndClosesWithItsSession() async throws {
      let application = UIApplication.shared
      let store = Store(with: 0)
      let windows = Windows(store: store, routes: makeRoutes()) { .stack(PageRoute("home")) }
      let scenes = WindowScenes(windows, in: application)
      defer { withExtendedLifetime((store, scenes)) {} }
      let firstScene = try await HostWindow.activeScene()
      firstScene.session.userInfo = nil
      let first = scenes.navigator(for: firstScene.session)

      let oldSessions = application.openSessions
      let second = windows.openWindow()
      var newSession: UISceneSession?
      try await waitUntil("a new scene is active") {
        newSession = application.openSessions.subtracting(oldSessions).first
        return newSession?.scene?.activationState == .foregroundActive
      }
      let session = try #require(newSession)
      #expect(scenes.navigator(for: session).id == second.id)
      #expect(session.userInfo?.isEmpty == false)

      first.bringToFront()
      try await waitUntil("the first scene is active") { firstScene.activationState == .foregroundActive }
      application.requestSceneSessionDestruction(session, options: nil)
      try await waitUntil("the second window closes") { windows[second.id] == nil }
      #expect(windows[first.id] != nil)
    }
  }
}
