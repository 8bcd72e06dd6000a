import Testing
import UIKit

/// A window for one test, over the host app's own.
@MainActor struct HostWindow {
  let window: UIWindow

  init(showing root: UIViewController) async throws {
    window = UIWindow(windowScene: try await Self.activeScene())
    window.rootViewController = root
    window.makeKeyAndVisible()
    try await waitUntil("the root is in the window") { root.viewIfLoaded?.window != nil }
  }

  static func activeScene() async throws -> UIWindowScene {
    var scene: UIWindowScene?
    try await waitUntil("a scene is active") {
      scene = UIApplication.shared.connectedScenes.first { $0.activationState == .foregroundActive } as? UIWindowScene
      return scene != nil
    }
    return try #require(scene)
  }

  func close() {
    window.rootViewController?.dismiss(animated: false)
    window.isHidden = true
    window.rootViewController = nil
  }

  /// Every controller, including those that SwiftUI makes and those that are presented.
  var controllers: [UIViewController] {
    var found: [UIViewController] = []
    func add(_ controller: UIViewController?) {
      guard let controller, !found.contains(where: { $0 === controller }) else { return }
      found.append(controller)
      for child in controller.children { add(child) }
      add(controller.presentedViewController)
    }
    add(window.rootViewController)
    return found
  }

  var isAtRest: Bool { controllers.allSatisfy { $0.transitionCoordinator == nil } }

  func controller<Controller: UIViewController>(_ type: Controller.Type) -> Controller? {
    controllers.compactMap { $0 as? Controller }.first
  }

  func views<Match: UIView>(_ type: Match.Type) -> [Match] {
    func all(in view: UIView) -> [UIView] { [view] + view.subviews.flatMap { all(in: $0) } }
    return all(in: window).compactMap { $0 as? Match }
  }
}
