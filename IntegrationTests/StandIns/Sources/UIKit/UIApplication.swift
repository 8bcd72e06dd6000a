// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor open class UIApplication: UIResponder {
  /// A test that has scenes gives its task an application of its own.
  package static let current = TaskLocal<@MainActor () -> UIApplication>(wrappedValue: { instance })
  private static let instance = UIApplication()
  @available(iOSApplicationExtension, unavailable) open class var shared: UIApplication { current.get()() }

  @available(iOS 13, *) open internal(set) var openSessions: Set<UISceneSession> = []
  @available(iOS 13, *) open package(set) var supportsMultipleScenes = true
  /// Stands for the scene delegate.
  package var connectScene: @MainActor (UIWindowScene) -> Void = { _ in }
  var scenes: [UIWindowScene] = []
  /// The requests that the system has yet to carry out, oldest first.
  var pending: [@MainActor () -> Void] = []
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
