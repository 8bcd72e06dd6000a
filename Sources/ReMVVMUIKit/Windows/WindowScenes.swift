#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows each of an app's `Windows` in a scene of its own.
  ///
  ///     // In the app's delegate:
  ///     scenes = WindowScenes(windows, in: application)
  ///     // In `scene(_:willConnectTo:options:)`:
  ///     window.rootViewController = NavigatorViewController(scenes.navigator(for: session), views: views)
  ///
  /// A window that the app opens, closes or brings to the front does the same to its scene. A scene that the user
  /// closes closes its window, whatever vetoes that. One that the system only disconnects keeps it, also across launches.
  ///
  /// Make one, and keep it for as long as the app runs. It retains the windows.
  @MainActor public final class WindowScenes: WindowSystem {
    private let windows: Windows
    private let application: UIApplication
    private let reconciler: WindowReconciler
    private let lifetime: Lifetime
    /// The windows for which a new scene has been requested, oldest first. Any new scene will do for them.
    private var awaitingScene: [WindowID] = []

    /// Starts following `windows`. Nothing is asked of the system until the first scene has its navigator.
    public init(_ windows: Windows, in application: UIApplication) {
      self.windows = windows
      self.application = application
      reconciler = WindowReconciler(windows)
      lifetime = Lifetime(clock: windows.lifetime.clock)
      reconciler.system = self
      observe(UIScene.didActivateNotification) { reconciler, _ in reconciler.userReturned() }
      // Several scenes can be active, so the focus is the key window's.
      observe(UIWindow.didBecomeKeyNotification) { $0.userActivated($1) }
      observe(UIScene.didDisconnectNotification) { $0.disconnect($1) }
    }

    /// The navigator that a scene is to show: the one that it had before, one that the app has just opened, or a new
    /// main window. The choice is kept in the session's `userInfo`.
    public func navigator(for session: UISceneSession) -> Navigator {
      let requested = session.windowID == nil ? takeRequest() : nil
      // UIKit cannot withdraw a request, so the scene of a window that has closed meanwhile is shown and closed again.
      let isUnwanted = requested.map { windows[$0] == nil } == true && windows.front != nil
      let navigator = reconciler.connect(session.windowID ?? requested)
      session.windowID = navigator.id
      if isUnwanted { lifetime.run { [windows, id = navigator.id] in windows.close(id) } }
      // If the app has waited for its saved state, the notification has been and gone.
      if (session.scene as? UIWindowScene)?.keyWindow != nil { reconciler.userActivated(navigator.id) }
      return navigator
    }

    package var keptWindows: Set<WindowID>? { Set(application.openSessions.compactMap(\.windowID)) }

    package func show(_ id: WindowID) {
      if let session = session(of: id) {
        return application.activateSceneSession(for: UISceneSessionActivationRequest(session: session))
      }
      awaitingScene.append(id)
      application.activateSceneSession(for: UISceneSessionActivationRequest()) { @Sendable [weak self] error in
        // Nothing says on which thread this is called.
        Task { @MainActor in self?.didFailToShow(id, because: error) }
      }
    }

    package func dismiss(_ id: WindowID) {
      if let session = session(of: id) { application.requestSceneSessionDestruction(session, options: nil) }
    }

    private func takeRequest() -> WindowID? {
      awaitingScene.isEmpty ? nil : awaitingScene.remove(at: awaitingScene.firstIndex { windows[$0] != nil } ?? 0)
    }

    private func session(of id: WindowID) -> UISceneSession? { application.openSessions.first { $0.windowID == id } }

    /// Closing the window answers whoever awaits it.
    private func didFailToShow(_ id: WindowID, because error: any Error) {
      awaitingScene.removeAll { $0 == id }
      windows.close(id)
      Misuse.report(
        "The system refused to open a window: \(error)",
        remedy: "Make `Windows` with `allowsSeveral: application.supportsMultipleScenes`.", at: CallSite(#fileID, #line)
      )
    }

    private func observe(_ name: Notification.Name, _ action: @escaping @MainActor (WindowReconciler, WindowID) -> Void)
    {
      NotificationCenter.default.observe(name, in: lifetime) { [weak self] object in
        let scene = object as? UIScene ?? (object as? UIWindow)?.windowScene
        if let self, let id = scene?.session.windowID { action(reconciler, id) }
      }
    }
  }

  extension UISceneSession {
    fileprivate var windowID: WindowID? {
      get { WindowID(inSessionInfo: userInfo) }
      set { userInfo = newValue?.adding(toSessionInfo: userInfo) }
    }
  }
#endif
