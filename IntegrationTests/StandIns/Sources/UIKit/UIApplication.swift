// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public struct UIBackgroundTaskIdentifier: Hashable, Sendable {
  let number: Int
}

@MainActor open class UIApplication: UIResponder {
  private static let instance = UIApplication()
  @available(iOSApplicationExtension, unavailable) open class var shared: UIApplication { instance }

  /// The expiration handlers of the tasks that have not ended.
  package private(set) var backgroundTasks: [UIBackgroundTaskIdentifier: @MainActor () -> Void] = [:]
  private var taskCount = 0

  /// Apple's is not isolated, nor is the next.
  open func beginBackgroundTask(
    expirationHandler handler: (@MainActor @Sendable () -> Void)? = nil
  ) -> UIBackgroundTaskIdentifier {
    taskCount += 1
    backgroundTasks[UIBackgroundTaskIdentifier(number: taskCount)] = { handler?() }
    return UIBackgroundTaskIdentifier(number: taskCount)
  }

  open func endBackgroundTask(_ identifier: UIBackgroundTaskIdentifier) {
    precondition(backgroundTasks.removeValue(forKey: identifier) != nil, "The task has ended already.")
  }
}

@MainActor public protocol UIApplicationDelegate: NSObjectProtocol {
  func application(
    _ application: UIApplication, configurationForConnecting connectingSceneSession: UISceneSession,
    options: UIScene.ConnectionOptions
  ) -> UISceneConfiguration
}

extension UIApplicationDelegate {
  public static func main() { fatalError("The stand-ins cannot run an app.") }
}

@MainActor open class UIScene: UIResponder {
  @MainActor open class ConnectionOptions: NSObject {
    open var urlContexts: Set<UIOpenURLContext> { [] }
  }
}

@MainActor open class UIWindowScene: UIScene {}

@MainActor open class UISceneSession: NSObject {
  public struct Role: Sendable {}
  open var role: Role { Role() }
}

@MainActor open class UISceneConfiguration: NSObject {
  open var delegateClass: AnyClass?
  public init(name: String?, sessionRole: UISceneSession.Role) { super.init() }
}

@MainActor open class UIOpenURLContext: NSObject, Hashable {
  public let url: URL

  package init(url: URL) {
    self.url = url
    super.init()
  }

  public nonisolated static func == (left: UIOpenURLContext, right: UIOpenURLContext) -> Bool { left === right }
  public nonisolated func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

@MainActor public protocol UIWindowSceneDelegate: NSObjectProtocol {
  func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions)
  func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>)
  func sceneDidEnterBackground(_ scene: UIScene)
}

extension UIWindowSceneDelegate {
  public func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {}
  public func sceneDidEnterBackground(_ scene: UIScene) {}
}
