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

    init(_ windows: Windows) {
      reconciler = WindowReconciler(windows)
      self.windows = windows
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
      func didFind(_ scene: UIScene, of id: WindowID) {
        let key = WindowID.sessionKey
        scene.session.userInfo = (scene.session.userInfo ?? [:]).merging([key: id.description]) { $1 }
        windowsWithSessions = {
          Set(UIApplication.shared.openSessions.compactMap { ($0.userInfo?[key] as? String).map { WindowID($0) } })
        }
      }
    }

    /// Calls `didFind` when it joins a window.
    struct SceneReader: UIViewRepresentable {
      final class ReaderView: UIView {
        var didFind: @MainActor (UIScene) -> Void = { _ in }

        override func didMoveToWindow() {
          super.didMoveToWindow()
          if let scene = window?.windowScene { didFind(scene) }
        }
      }

      let didFind: @MainActor (UIScene) -> Void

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
