#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension UINavigationController {
    /// Pushes a screen or a flow above this controller's own screens, and waits for its answer.
    ///
    ///     let receipt = await navigationController.push(CheckoutRoute(), store: store, routes: routes, views: views)
    ///
    /// It returns exactly once, after the flow's screens have been removed, so the next line may push or present.
    /// Cancelling the awaiting task closes the flow, and so does a new root from `dispatcher.navigate`.
    ///
    /// Until then, `delegate` is a proxy that retains the app's delegate, and forwards only the calls that it
    /// implements. Set another delegate only before the call, or while one of the flow's screens appears. Otherwise
    /// going back is not detected.
    ///
    /// - Returns: The answer that the flow finished with, or `nil` if it ended in any other way.
    public func push<Flow: AnsweringRoute, State>(
      _ route: Flow, store: Store<State>, routes: Routes, views: ViewTable<UIViewController>,
      fileID: StaticString = #fileID, line: UInt = #line
    ) async -> Flow.Answer? {
      routes.screen(ExistingScreens.self) { _ in () }
      let navigator = Navigator(
        store: store, routes: routes, showing: .stack(ExistingScreens()), middleware: [KeepExistingScreens()],
        fileID: fileID, line: line)
      let host = ControllerHost(navigator: navigator, views: views)
      host.start(in: self) { [weak host, weak self] stacks, _ in
        if let self { host?.root.adopt(self, as: stacks[0]) }
      }
      host.hasAppeared = true

      var wasInViewHierarchy = isInViewHierarchy
      host.onIdle = { [weak self] in
        guard let self else { return }
        // Close the flow if this controller has itself been dismissed or removed.
        let wasRemoved = wasInViewHierarchy && !isInViewHierarchy
        wasInViewHierarchy = isInViewHierarchy
        if wasRemoved { navigator.setRoot(.stack(ExistingScreens())) }
      }

      let answer = await navigator.top.router.push(route, fileID: fileID, line: line)
      navigator.setRoot(.stack(ExistingScreens()))
      await host.finish()
      return answer
    }

    /// Also true while it is on a hidden tab or under a modal.
    private var isInViewHierarchy: Bool {
      var outermost: UIViewController = self
      while let parent = outermost.parent { outermost = parent }
      return outermost.viewIfLoaded?.window != nil || outermost.presentedViewController != nil
    }
  }

  extension ControllerHost {
    /// Ends the host after its last step. It retains itself until then, because a cancelled caller does not wait.
    fileprivate func finish() async {
      let idle = Promise<Void>()
      onIdle = {
        self.onIdle = nil
        self.context.lifetime.end()
        idle.fulfil(())
      }
      setNeedsSync()
      await idle.value(isOpenEnded: true)
    }
  }

  /// The root entry, which represents the screens that the controller had before.
  private struct ExistingScreens: Route {}

  /// The navigator must not replace the app's own screens, so a new root only closes the flow.
  private struct KeepExistingScreens: Middleware {
    func onNext(
      for state: NavigationState, action: NavigationAction, interceptor: Interceptor<NavigationAction, NavigationState>,
      dispatcher: Dispatcher
    ) {
      guard case .setRoot = action else { return interceptor.next() }
      interceptor.next(action: .popTo(state.roots[0].entries[0].id))
    }
  }
#endif
