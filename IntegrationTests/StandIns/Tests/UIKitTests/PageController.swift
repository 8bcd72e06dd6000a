import ReMVVMUIKit
import UIKit

final class PageController: UIViewController {
  @Provided var panel: PanelViewModel?
  var viewModel: PageViewModel?

  convenience init(_ title: String) {
    self.init(nibName: nil, bundle: nil)
    self.title = title
  }

  static var views: ViewTable<UIViewController> {
    let views = ViewTable<UIViewController>()
    views.add(PageViewModel.self) { viewModel, _ in
      let controller = PageController(viewModel.name)
      controller.viewModel = viewModel
      return controller
    }
    return views
  }
}

/// An app's own delegate, with two of the optional methods.
@MainActor final class OwnDelegate: NSObject, UINavigationControllerDelegate {
  private(set) var calls: [String] = []

  nonisolated override func responds(to selector: Selector!) -> Bool { selector == .willShow }

  func navigationController(_: UINavigationController, willShow shown: UIViewController, animated: Bool) {
    calls.append("will show \(shown.title ?? "")")
  }

  func navigationController(_: UINavigationController, didShow shown: UIViewController, animated: Bool) {
    calls.append("did show \(shown.title ?? "")")
  }
}

extension UIWindow {
  var page: PageController? { topStack.viewControllers.last as? PageController }
}
