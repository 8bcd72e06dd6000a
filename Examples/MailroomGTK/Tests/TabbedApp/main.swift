import Foundation
import GTKHost
import ReMVVM

// What the host can show and Mailroom does not: tabs, pages that slide, a root that is replaced, and the
// window's own screens.

nonisolated struct WelcomeRoute: Route {}

nonisolated struct PageRoute: Route {
  let tab: String
  var number: Int = 1
}

nonisolated struct PasscodeRoute: LockRoute {}

nonisolated struct SignInRoute: Route {}

let routes = Routes()
routes.screen(PasscodeRoute.self) { $0 }
routes.screen(SignInRoute.self) { $0 }
routes.screen(WelcomeRoute.self) { $0 }
routes.screen(PageRoute.self) { $0 }

let store = Store(with: 0)
let windows = Windows(store: store, routes: routes) { .stack(WelcomeRoute()) }

let views = ViewTable<Screen>()
views.add(Router<WelcomeRoute>.self) { _, entry in
  let start = Button("Start", in: entry.lifetime) {
    windows.front?.setRoot(.tabs([PageRoute(tab: "Left"), PageRoute(tab: "Right")]))
  }
  return Screen(title: "Welcome", content: start)
}
views.add(Router<PageRoute>.self) { router, entry in
  let page = router.route
  let parts = [
    Label("\(page.tab) page \(page.number)"),
    Button("Next", in: entry.lifetime) { router.push(PageRoute(tab: page.tab, number: page.number + 1)) },
    Button("Show Left", in: entry.lifetime) { windows.front?.selectTab(PageRoute(tab: "Left")) },
    Button("Alert", in: entry.lifetime) { router.alert("Notice") },
    Button("Lock", in: entry.lifetime) {
      windows.present(PasscodeRoute())
      router.alert("Notice")
    },
    Button("Expire", in: entry.lifetime) { for _ in 1...2 { windows.present(SignInRoute()) } },
    Button("Start Over", in: entry.lifetime) { windows.front?.setRoot(.stack(WelcomeRoute())) },
  ]
  return Screen(title: page.tab, content: Box(.vertical, parts))
}
views.add(Router<PasscodeRoute>.self) { router, entry in
  Screen(title: "Passcode", content: Button("Unlock", in: entry.lifetime) { router.close() })
}
views.add(Router<SignInRoute>.self) { router, entry in
  Screen(title: "Sign In", content: Button("Done", in: entry.lifetime) { router.close() })
}

try MainLoop.prepare(appName: "Tabbed", css: "")
let host = WindowsHost(windows, views: views, style: WindowStyle(title: "Tabbed", size: (480, 360))) { exit(0) }
windows.openWindow()
MainLoop.onInterrupt { exit(0) }
MainLoop.run()
