#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  #if canImport(UIKit)
    import UIKit
  #endif

  /// SwiftUI's windows, as those of a `WindowReconciler`.
  @MainActor final class SwiftUIWindowSystem: WindowSystem {
    let reconciler: WindowReconciler
    let windows: Windows
    /// Those of the latest window. They still work once that has closed.
    var actions: (open: OpenWindowAction, dismiss: DismissWindowAction)?
    /// Set once a window has been seen to have a scene session, as on iOS.
    private var windowsWithSessions: (@MainActor () -> Set<WindowID>)?
    private let lifetime: Lifetime

    init(_ windows: Windows) {
      reconciler = WindowReconciler(windows)
      self.windows = windows
      lifetime = Lifetime(clock: windows.lifetime.clock)
      reconciler.system = self
    }

    var keptWindows: Set<WindowID>? { windowsWithSessions?() }

    func show(_ id: WindowID) { actions?.open(value: id) }

    func dismiss(_ id: WindowID) { actions?.dismiss(value: id) }
  }

  #if canImport(UIKit)
    extension SwiftUIWindowSystem {
      /// SwiftUI does not say whether a window has been closed or only disconnected. Its scene session does.
      @available(iOSApplicationExtension, unavailable)
      func didFind(_ window: UIWindow, of id: WindowID) {
        guard let scene = window.windowScene else { return }
        scene.session.windowID = id
        if window.isKeyWindow { reconciler.userActivated(id) }
        guard windowsWithSessions == nil else { return }
        windowsWithSessions = { Set(UIApplication.shared.openSessions.compactMap(\.windowID)) }
        // Several scenes can be active, so the focus is the key window's.
        observe(UIWindow.didBecomeKeyNotification) { [weak reconciler] in
          if let id = ($0 as? UIWindow)?.windowScene?.session.windowID { reconciler?.userActivated(id) }
        }
        observe(UIScene.didActivateNotification) { [weak reconciler] _ in reconciler?.userReturned() }
      }

      private func observe(_ name: Notification.Name, _ receive: @escaping @MainActor (_ sender: Any?) -> Void) {
        let observer = NotificationCenter.default.addObserver(forName: name, object: nil, queue: nil) { notification in
          // Safe: UIKit posts these on the main thread, where it stays.
          nonisolated(unsafe) let sender = notification.object
          MainActor.assumeIsolated { receive(sender) }
        }
        lifetime.onEnd { NotificationCenter.default.removeObserver(observer) }
      }
    }

    extension UISceneSession {
      fileprivate var windowID: WindowID? {
        get { WindowID(inSessionInfo: userInfo) }
        set { userInfo = newValue?.adding(toSessionInfo: userInfo) }
      }
    }

    /// Calls `didFind` when it joins a window.
    struct SceneReader: UIViewRepresentable {
      final class ReaderView: UIView {
        var didFind: @MainActor (UIWindow) -> Void = { _ in }

        override func didMoveToWindow() {
          super.didMoveToWindow()
          if let window { didFind(window) }
        }
      }

      let didFind: @MainActor (UIWindow) -> Void

      func makeUIView(context: Context) -> ReaderView {
        let view = ReaderView(frame: .zero)
        view.isHidden = true
        view.didFind = didFind
        return view
      }

      func updateUIView(_ uiView: ReaderView, context: Context) {}
    }
  #endif
#endif
