import MailroomApp
import ReMVVMSwiftUI
import SwiftUI

@main struct MailroomSwiftUIApp: App {
  private let app = Mailroom.sample(
    in: URL.applicationSupportDirectory.appending(path: "Mailroom"),
    allowsSeveralWindows: Self.allowsSeveralWindows)

  var body: some Scene { MailroomScene(app: app) }

  private static var allowsSeveralWindows: Bool {
    #if os(iOS)
      UIDevice.current.userInterfaceIdiom != .phone
    #else
      true
    #endif
  }
}
