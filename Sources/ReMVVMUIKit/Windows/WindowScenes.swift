#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows each of an app's `Windows` in a scene of its own.
  ///
  ///     // In the app's delegate, once the saved windows have been loaded:
  ///     scenes = WindowScenes(windows, in: application)
  ///     // In `scene(_:willConnectTo:options:)`:
  ///     window.rootViewController = NavigatorViewController(scenes.navigator(for: session), views: views)
  ///
  /// A window that the app opens, closes or brings to the front does the same to its scene. A scene that the user
  /// closes closes its window, whatever vetoes that. One that the system only disconnects keeps it, also across launches.
  ///
  /// Make one, and keep it for as long as the app runs. It retains the windows.
  @MainActor public final class WindowScenes {
    private let system: SceneSystem

    /// Starts following `windows`. Nothing is asked of the system until the first scene has its navigator.
    public init(_ windows: Windows, in application: UIApplication) {
      system = SceneSystem(windows, in: application)
    }

    /// The navigator that a scene is to show: the one that it had before, one that the app has just opened, or a new
    /// main window. The choice is kept in the session's `userInfo`.
    public func navigator(for session: UISceneSession) -> Navigator {
      system.connect(session)
    }
  }
#endif
