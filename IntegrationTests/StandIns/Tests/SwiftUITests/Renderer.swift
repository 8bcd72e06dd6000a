import ReMVVMTesting
import SwiftUI
import Testing

extension Renderer {
  var texts: [String] { top.topPage.texts }

  /// Ends every animation and pause, and checks that nothing unreliable was asked for.
  func rest(sourceLocation: SourceLocation = #_sourceLocation) async {
    var quietSteps = 0
    while quietSteps < 6 {
      let before = drawCount
      repeat { await ManualClock.ofTest().settle() } while advance()
      quietSteps = drawCount == before ? quietSteps + 1 : 0
      await ManualClock.ofTest().advance(by: .milliseconds(100))
    }
    #expect(faults == [], sourceLocation: sourceLocation)
  }

  func tap(_ title: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    try #require(top.topPage.buttons.first { $0.title == title }, sourceLocation: sourceLocation).tap()
    await rest(sourceLocation: sourceLocation)
  }
}
