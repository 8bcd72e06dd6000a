#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension ViewTable where View == UIViewController {
    /// Registers a controller that must be presented as it is, with no navigation controller around it.
    ///
    ///     views.addSystemController(WebPage.self) { page, _ in SFSafariViewController(url: page.url) }
    ///
    /// Its entry ends when it dismisses itself. On an iPad, a popover with no anchor is shown in the middle.
    /// Pushing it, or pushing a screen above it, is reported as `Misuse`.
    public func addSystemController<ViewModel>(
      _ type: ViewModel.Type, _ make: @escaping @MainActor (ViewModel, NavigationEntry) -> UIViewController
    ) {
      add(type) { viewModel, entry in
        entry.hostValue = entry.sharingViewModels(with: make(viewModel, entry))
        return UIViewController()
      }
    }
  }

  extension NavigationEntry {
    func reportStackedSystemController() {
      Misuse.report(
        "\(router.route) is shown by a system controller, which cannot share a stack with other screens.",
        remedy: "Open it with `router.present`, and push nothing over it.", at: CallSite(#fileID, #line))
    }
  }
#endif
