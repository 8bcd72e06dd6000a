import Testing
import UIKit

extension Assumptions {
  @MainActor struct BackgroundTests {
    /// Saving names them by their text, so that it need not link UIKit.
    @Test func theAppsNotificationsHaveTheirKnownNames() {
      #expect(UIApplication.didEnterBackgroundNotification.rawValue == "UIApplicationDidEnterBackgroundNotification")
      #expect(UIApplication.willEnterForegroundNotification.rawValue == "UIApplicationWillEnterForegroundNotification")
      #expect(
        Notification.Name.NSExtensionHostDidEnterBackground.rawValue == "NSExtensionHostDidEnterBackgroundNotification")
      #expect(
        Notification.Name.NSExtensionHostWillEnterForeground.rawValue
          == "NSExtensionHostWillEnterForegroundNotification")
    }

    @Test func anExpiringActivityIsGranted() async {
      let (calls, continuation) = AsyncStream<Bool>.makeStream()
      ProcessInfo.processInfo.performExpiringActivity(withReason: "A test") { @Sendable in continuation.yield($0) }
      let hasExpired = await calls.first { @Sendable _ in true }
      #expect(hasExpired == false)
    }
  }
}
