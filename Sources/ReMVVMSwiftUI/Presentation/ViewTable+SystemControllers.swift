#if canImport(SwiftUI) && canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import SwiftUI
  import UIKit

  extension ViewTable where View == AnyView {
    /// Registers a view controller that UIKit must present as it is, such as Safari or the share sheet.
    ///
    ///     views.addSystemController(WebPage.self) { page, _ in SFSafariViewController(url: page.url) }
    ///
    /// `make` is called once for each entry, which ends when the controller dismisses itself. Alerts and modals wait
    /// until then. On an iPad, a popover with no anchor is shown in the middle. Pushing it is reported as `Misuse`.
    public func addSystemController<ViewModel>(
      _ type: ViewModel.Type, _ make: @escaping @MainActor (ViewModel, NavigationEntry) -> UIViewController
    ) {
      add(type) { viewModel, entry in
        let controller = make(viewModel, entry)
        let clock = entry.lifetime.clock
        entry.hostValue = { SystemPresentation(of: controller, on: clock) } as @MainActor () -> any ExternalPresentation
        return AnyView(Color.clear)
      }
    }
  }
#endif
