#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  #if canImport(UIKit)
    import UIKit
  #endif

  extension View {
    /// Runs `flush` each time that the scene goes to the background. On iOS the app is kept awake until it returns, for
    /// as long as the system allows.
    ///
    /// A Mac app can quit without going to the background, so flush from its application delegate as well.
    @available(iOSApplicationExtension, unavailable)
    public func flushInBackground(_ flush: @escaping @MainActor () async -> Void) -> some View {
      modifier(BackgroundFlush(flush: flush))
    }
  }

  @available(iOSApplicationExtension, unavailable)
  private struct BackgroundFlush: ViewModifier {
    let flush: @MainActor () async -> Void
    @Environment(\.scenePhase) private var phase

    func body(content: Content) -> some View {
      content.onChange(of: phase) {
        guard phase == .background else { return }
        let backgroundTime = Lifetime()
        #if canImport(UIKit)
          let task = UIApplication.shared.beginBackgroundTask { backgroundTime.end() }
          backgroundTime.onEnd { UIApplication.shared.endBackgroundTask(task) }
        #endif
        // A plain task, not `backgroundTime.run`: expiry must not cancel a write, which continues when the app resumes.
        Task { [flush] in
          await flush()
          backgroundTime.end()
        }
      }
    }
  }
#endif
