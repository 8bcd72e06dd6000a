// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@available(iOS 13, *) @MainActor open class UIScene: UIResponder {
  @MainActor open class ConnectionOptions: NSObject {
    open var urlContexts: Set<UIOpenURLContext> { [] }
  }

  public enum ActivationState: Sendable {
    case unattached, foregroundActive, background
  }

  public nonisolated static let didActivateNotification = Notification.Name("UISceneDidActivateNotification")
  public nonisolated static let didDisconnectNotification = Notification.Name("UISceneDidDisconnectNotification")

  public let session: UISceneSession
  open fileprivate(set) var activationState = ActivationState.unattached

  package init(session: UISceneSession) {
    self.session = session
    super.init()
    session.scene = self
  }
}

@available(iOS 13, *) @MainActor open class UIWindowScene: UIScene {
  var hasFocus = false
  @available(iOS 15, *) open var keyWindow: UIWindow? { hasFocus ? UIWindow(windowScene: self) : nil }
}

@available(iOS 13, *) @MainActor open class UISceneSession: NSObject, Hashable {
  public struct Role: Sendable {}
  open var role: Role { Role() }
  open var userInfo: [String: Any]?
  open fileprivate(set) weak var scene: UIScene?

  public nonisolated static func == (left: UISceneSession, right: UISceneSession) -> Bool { left === right }
  public nonisolated func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

@available(iOS 17, *) public struct UISceneSessionActivationRequest {
  fileprivate let session: UISceneSession?

  public init() { session = nil }
  public init(session: UISceneSession) { self.session = session }
}

@available(iOS 13, *) @MainActor open class UISceneDestructionRequestOptions: NSObject {}

extension UIApplication {
  private struct MultipleScenesNotSupported: Error {}

  @available(iOS 17, *)
  public func activateSceneSession(
    for request: UISceneSessionActivationRequest, errorHandler: ((any Error) -> Void)? = nil
  ) {
    pending.append { [unowned self] in
      guard request.session != nil || supportsMultipleScenes else {
        return errorHandler?(MultipleScenesNotSupported()) ?? ()
      }
      activate(request.session ?? UISceneSession())
    }
  }

  @available(iOS 13, *)
  public func requestSceneSessionDestruction(_ sceneSession: UISceneSession, options: UISceneDestructionRequestOptions?)
  {
    pending.append { [unowned self] in discard(sceneSession) }
  }

  /// Carries out the oldest request, and says whether there was one.
  @discardableResult package func advance() -> Bool {
    guard !pending.isEmpty else { return false }
    pending.removeFirst()()
    return true
  }

  /// The user opens a scene, or returns to one. Without `focus` it only becomes active, beside another.
  @discardableResult package func activate(_ session: UISceneSession = UISceneSession(), focus: Bool = true)
    -> UISceneSession
  {
    openSessions.insert(session)
    if session.scene == nil {
      scenes.append(UIWindowScene(session: session))
      connectScene(scenes[scenes.count - 1])
    }
    for scene in scenes where focus || scene === session.scene {
      scene.activationState = scene === session.scene ? .foregroundActive : .background
      if focus { scene.hasFocus = scene === session.scene }
    }
    if focus {
      NotificationCenter.default.post(
        name: UIWindow.didBecomeKeyNotification, object: (session.scene as? UIWindowScene)?.keyWindow)
    }
    NotificationCenter.default.post(name: UIScene.didActivateNotification, object: session.scene)
    return session
  }

  /// The system frees a scene's memory, and keeps its session.
  package func disconnect(_ session: UISceneSession) {
    guard let scene = session.scene.take() else { return }
    scenes.removeAll { $0 === scene }
    NotificationCenter.default.post(name: UIScene.didDisconnectNotification, object: scene)
  }

  /// The user closes a scene. Its session goes only after it has disconnected.
  package func discard(_ session: UISceneSession) {
    disconnect(session)
    openSessions.remove(session)
  }

  /// The next launch, which has the same sessions and no scenes.
  package func relaunched() -> UIApplication {
    let next = UIApplication()
    for session in openSessions { session.scene = nil }
    next.openSessions = openSessions
    return next
  }
}
