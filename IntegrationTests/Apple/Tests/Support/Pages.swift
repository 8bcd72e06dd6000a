import ReMVVMSwiftUI
import ReMVVMUIKit
import SwiftUI
import UIKit

struct PageRoute: Route {
  let name: String

  init(_ name: String) {
    self.name = name
  }
}

/// A split view of two columns, whose first page is named "sidebar".
struct SidebarRoute: SplitRoute {}

/// Shown by the system controller that the test supplies.
struct SystemRoute: Route {}
struct SystemModel {}

@MainActor final class PageModel {
  let name: String
  let vetoes = ValueSignal(false)
  private(set) var tabTaps = 0

  init(_ name: String, router: Router<some Route>) {
    self.name = name
    router.vetoDismissal(while: vetoes)
    router.onSelectedTabTap { [weak self] in self?.tabTaps += 1 }
  }
}

@MainActor func makeRoutes() -> Routes {
  let routes = Routes()
  routes.screen(PageRoute.self) { PageModel($0.route.name, router: $0) }
  routes.screen(SidebarRoute.self) { PageModel("sidebar", router: $0) }
  routes.screen(SystemRoute.self) { _ in SystemModel() }
  return routes
}

/// Each page has one, so that a test can tell which pages are in the window. It is also the anchor named "marker".
final class MarkerView: UIView {
  var name = ""
}

@MainActor func makeController(named name: String) -> UIViewController {
  let controller = UIViewController()
  let marker = MarkerView(frame: CGRect(x: 100, y: 200, width: 44, height: 44))
  marker.name = name
  controller.title = name
  controller.view.backgroundColor = .systemBackground
  controller.view.addSubview(marker)
  controller.setPresentationAnchor("marker", to: marker)
  return controller
}

struct PageView: View {
  let name: String

  var body: some View {
    Marker(name: name).frame(width: 44, height: 44).presentationAnchor("marker").navigationTitle(name)
  }
}

struct Marker: UIViewRepresentable {
  let name: String

  func makeUIView(context: Context) -> MarkerView {
    let view = MarkerView(frame: .zero)
    view.name = name
    return view
  }

  func updateUIView(_ uiView: MarkerView, context: Context) { uiView.name = name }
}
