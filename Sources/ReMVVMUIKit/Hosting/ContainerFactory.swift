#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Makes the controllers that hold an app's screens.
  @MainActor final class ContainerFactory {
    /// What the app has chosen. See the properties of ``NavigatorViewController``.
    struct Options {
      var prepare: @MainActor (UINavigationController) -> Void = { _ in }
      var makeNavigationController: (@MainActor () -> UINavigationController)?
      var makeTabBarController: (@MainActor () -> UITabBarController)?
      var makeColumnPlaceholder: (@MainActor (SplitColumn) -> UIViewController)?
      var prepareSplitView: (@MainActor (UISplitViewController) -> Void)?
      var prepareModal: (@MainActor (UIViewController, any Route) -> Void)?
      var tabBadge: (@MainActor (any Route) -> String?)?
    }

    let screens: ScreenCache
    var options = Options()
    /// Called whenever the user may have changed what a container shows.
    var onChange: @MainActor () -> Void = {}

    private let reconciler: HostReconciler

    init(views: ViewTable<UIViewController>, reconciler: HostReconciler) {
      screens = ScreenCache(views: views, reconciler: reconciler)
      self.reconciler = reconciler
    }

    var clock: AppClock { reconciler.navigator.lifetime.clock }

    func makeRoot(_ stack: HostStack) -> any HostedContainer {
      guard !stack.columns.isEmpty else { return makeStack(stack.id) }
      func makeColumn(_ column: SplitColumn?) -> HostedStack {
        let hosted = makeStack(stack.id)
        // An empty navigation controller can stay blank when it is filled again.
        hosted.placeholder =
          column.flatMap { $0 == .sidebar ? nil : options.makeColumnPlaceholder?($0) } ?? UIViewController()
        return hosted
      }
      let split = HostedSplit(stack, makeStack: makeColumn, onChange: onChange)
      options.prepareSplitView?(split.controller)
      return split
    }

    func makeTabs() -> HostedTabs {
      HostedTabs(options.makeTabBarController?() ?? UITabBarController(), reconciler: reconciler)
    }

    func makeModal(_ stack: HostStack) -> HostedModal {
      if let system = screens.screen(for: stack.entries[0]).controller as? SystemControllerWrapper {
        return HostedModal(stack, content: .system(system.content), reconciler: reconciler, onChange: onChange)
      }
      let hosted = makeStack(stack.id)
      hosted.show(stack.entries, animated: false)
      return HostedModal(stack, content: .stack(hosted), reconciler: reconciler, onChange: onChange)
    }

    private func makeStack(_ id: NavigationID) -> HostedStack {
      let controller = options.makeNavigationController?() ?? StackController()
      options.prepare(controller)
      let hosted = HostedStack(id: id, controller: controller, cache: screens)
      hosted.observe(on: clock, onChange: onChange)
      return hosted
    }
  }
#endif
