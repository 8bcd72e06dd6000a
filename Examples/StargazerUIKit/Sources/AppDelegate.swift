import ReMVVMUIKit
import StargazerApp
import UIKit

@main final class AppDelegate: UIResponder, UIApplicationDelegate {
  func application(
    _ application: UIApplication, configurationForConnecting connectingSceneSession: UISceneSession,
    options: UIScene.ConnectionOptions
  ) -> UISceneConfiguration {
    let configuration = UISceneConfiguration(name: nil, sessionRole: connectingSceneSession.role)
    configuration.delegateClass = SceneDelegate.self
    return configuration
  }
}

final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
  /// The app has one window. The system may connect its scene more than once.
  private static let app = Stargazer(dataFolder: URL.applicationSupportDirectory.appending(path: "Stargazer"))

  var window: UIWindow?

  func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions) {
    guard let windowScene = scene as? UIWindowScene else { return }
    self.scene(scene, openURLContexts: options.urlContexts)
    window = UIWindow(windowScene: windowScene)
    window?.rootViewController = NavigatorViewController(Self.app.navigator, views: .stargazer)
    window?.makeKeyAndVisible()
  }

  func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {
    for context in contexts {
      do {
        try Self.app.open(link: context.url.absoluteString)
      } catch {
        Self.app.navigator.top.router.alert("Could not open the link", message: "\(error)")
      }
    }
  }
}
