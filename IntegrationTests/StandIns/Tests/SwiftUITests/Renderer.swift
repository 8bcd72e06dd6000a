import ReMVVMTesting
import SwiftUI
import Testing

extension Renderer {
  var texts: [String] { top.topPage.texts }

  /// Ends every animation, and checks that nothing unreliable was asked for.
  func rest(sourceLocation: SourceLocation = #_sourceLocation) async {
    repeat { await ManualClock.ofTest().settle() } while advance()
    #expect(faults == [], sourceLocation: sourceLocation)
  }

  func tap(_ title: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    try #require(top.topPage.buttons.first { $0.title == title }, sourceLocation: sourceLocation).tap()
    await rest(sourceLocation: sourceLocation)
  }
}
