import ReMVVM
import Testing
import UIKit

extension Assumptions {
  @MainActor struct SplitViewTests {
    @Test(.onPhone, arguments: Toolkit.allCases) func aSplitViewStartsAsOneStack(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit, showing: .stack(SidebarRoute()))
      defer { app.close() }
      app.router.show(PageRoute("detail"), in: .detail)
      try await app.wait(toShow: ["detail"], hide: ["sidebar"])
      _ = try app.stack().popViewController(animated: true)
      try await waitUntil("the detail ends") { app.entryCount == 1 }
    }

    @Test(.onPad, arguments: Toolkit.allCases) func screensMoveWhenTheWidthChanges(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit, showing: .stack(SidebarRoute()))
      defer { app.close() }
      app.router.show(PageRoute("detail"), in: .detail)
      try await app.wait(toShow: ["sidebar", "detail"])
      try await app.push("more")
      for _ in 0..<2 {
        app.host.window.traitOverrides.horizontalSizeClass = .compact
        try await app.wait(toShow: ["more"], hide: ["sidebar", "detail"])
        app.host.window.traitOverrides.horizontalSizeClass = .regular
        try await app.wait(toShow: ["sidebar", "more"], hide: ["detail"])
      }
      #expect(app.entryCount == 3)
    }

    @Test(.onPad, arguments: Toolkit.allCases) func aColumnCanBeReplacedAndEmptied(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit, showing: .stack(SidebarRoute()))
      defer { app.close() }
      let sidebar = app.router
      sidebar.show(PageRoute("first"), in: .detail)
      try await app.push("more")
      sidebar.show(PageRoute("second"), in: .detail)
      try await app.wait(toShow: ["sidebar", "second"], hide: ["first", "more"])
      app.router.close()
      try await app.wait(toShow: ["sidebar"], hide: ["second"])
    }

    @Test(arguments: Toolkit.allCases) func aSplitViewWorksInATab(toolkit: Toolkit) async throws {
      let app = try await TestApp(toolkit, showing: .tabs([PageRoute("one"), SidebarRoute()]))
      defer { app.close() }
      app.navigator.selectTab(SidebarRoute())
      try await app.wait(toShow: ["sidebar"], hide: ["one"])
      app.router.show(PageRoute("detail"), in: .detail)
      try await app.wait(toShow: ["detail"])
      app.navigator.selectTab(PageRoute("one"))
      try await app.wait(toShow: ["one"], hide: ["detail"])
      app.navigator.selectTab(SidebarRoute())
      try await app.wait(toShow: ["detail"], hide: ["one"])
    }
  }
}
