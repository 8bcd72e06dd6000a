#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Performs a reconciler's steps with view controllers.
  ///
  /// UIKit drops changes that are made during a transition, and its callbacks differ for each way of closing a screen.
  /// So every callback only schedules `sync()`. That runs asynchronously, once no transition is in progress. It
  /// compares what UIKit shows with what the host last set, reports the difference, and lets the reconciler send its
  /// next step. It also runs each second, so a callback that never comes costs no more than that.
  @MainActor final class ControllerHost: NavigationHost {
    let context: HostContext
    let root: HostedRoot
    /// Called after each `sync()` that leaves no step in progress and no other sync scheduled.
    var onIdle: (@MainActor () -> Void)?
    var hasAppeared: Bool = false {
      didSet { setNeedsSync() }
    }

    private weak var base: UIViewController?
    private var showRoot: @MainActor ([HostStack], _ hasTabs: Bool) -> Void = { _, _ in }

    private var modals: [HostedModal] = []
    private var alert: HostedAlert?
    private var stepCompletion: (@MainActor () -> Void)?
    private var needsSync: Bool = false

    init(navigator: Navigator, views: ViewTable<UIViewController>) {
      context = HostContext(navigator: navigator, views: views)
      root = HostedRoot(context: context)
      context.onChange = setNeedsSync
    }

    /// Starts observing the navigator. Modals are presented over `base`.
    func start(in base: UIViewController, showRoot: @escaping @MainActor ([HostStack], Bool) -> Void) {
      self.base = base
      self.showRoot = showRoot
      let observer = WindowObserverView.add(to: base.view, onChange: setNeedsSync)
      context.lifetime.onEnd { [weak observer] in observer?.removeFromSuperview() }
      AnySignal.timer(every: .seconds(1)).subscribe(in: context.lifetime, setNeedsSync)
      // A lock has to wait for a transition to end, and what it covers must not show meanwhile.
      context.reconciler.navigator.store.select(\.isLocked).subscribe(in: context.lifetime) { [weak self] _ in
        self?.hideWhatIsLocked()
      }
      context.reconciler.start(self)
    }

    private func hideWhatIsLocked() {
      for hosted in containers {
        let isHidden = context.reconciler.isHiddenByLock(hosted.id)
        (isHidden ? hosted.container.view : hosted.container.viewIfLoaded)?.isHidden = isHidden
      }
    }

    // MARK: Performing steps

    func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
      // Steps wait for a transition to end, except for the first root: the transition may be the base's own appearance.
      let mustWait = !root.containers.isEmpty && transition != nil
      // What the user has done is reported first, or the step could undo it.
      if mustWait || reportGestures() {
        setNeedsSync()
        return false
      }
      switch step {
      case .setRoot(let stacks, let hasTabs, let selected):
        showRoot(stacks, hasTabs)
        root.tabs?.selectTab(selected)
      case .setStack(let stack, let animated):
        containers.first { $0.id == stack.id }?.show(stack.entries, animated: animated && hasAppeared)
        modals.first { $0.id == stack.id }?.reportMisuseIfStacked(stack)
      case .selectTab(let id):
        root.tabs?.selectTab(id)
      case .present(let stack):
        guard let presenter else { return false }
        let modal = HostedModal(stack, context: context)
        let anchor = anchor(named: stack.presentation?.anchor, of: stack.presenter)
        modals.append(modal)
        modal.present(stack, from: presenter, at: anchor)
      case .dismiss(let id):
        modals.first { $0.id == id }?.controller.presentingViewController?.dismiss(animated: true)
        modals = Array(modals.prefix { $0.id != id })
      case .showAlert(let request):
        guard let presenter else { return false }
        alert = HostedAlert(request, reconciler: context.reconciler)
        alert?.present(from: presenter, at: anchor(named: request.anchor, of: request.owner))
      case .hideAlert:
        alert.take()?.dismiss()
      }
      hideWhatIsLocked()
      stepCompletion = completion
      setNeedsSync()
      return true
    }

    /// Two columns may use one name, so the screen that asked is searched first.
    private func anchor(named name: String?, of owner: NavigationID?) -> PopoverAnchor? {
      guard let name, let top = modals.last?.controller ?? base else { return nil }
      let screen = owner.flatMap { context.screens[$0]?.controller }
      return (screen?.presentedViewController == nil ? screen?.anchor(named: name) : nil) ?? top.anchor(named: name)
    }

    // MARK: Syncing with UIKit

    /// Schedules one `sync()`. The closure captures the host weakly, so controllers can retain it.
    var setNeedsSync: @MainActor () -> Void {
      { [weak self] in
        guard let self, !needsSync else { return }
        needsSync = true
        context.lifetime.run { [weak self] in self?.sync() }
      }
    }

    private func sync() {
      needsSync = false
      if let transition {
        // Unlike `didShow`, this is also called after a cancelled swipe back.
        _ = transition.animate(alongsideTransition: nil) { [setNeedsSync] _ in setNeedsSync() }
        return
      }
      guard modals.last?.isPresentationPending != true else { return }
      for stack in containers.flatMap(\.stacks) { stack.keepObserving() }
      root.tabs?.keepObserving()
      _ = reportGestures()
      stepCompletion.take()?()
      context.reconciler.resume()
      if stepCompletion == nil, !needsSync { onIdle?() }
    }

    /// Reports the screens that UIKit no longer shows, and another selected tab. Returns whether there was anything.
    private func reportGestures() -> Bool {
      var closed = containers.compactMap { $0.removeClosedEntries() }
      if let index = modals.firstIndex(where: { $0.controller.presentingViewController == nil }) {
        closed.append(modals[index].firstEntry)
        modals.removeSubrange(index...)
      }
      for entry in closed { context.reconciler.userClosed(entry) }
      return root.tabs?.reportSelection() == true || !closed.isEmpty
    }

    private var containers: [any HostedContainer] { root.containers + modals.compactMap(\.stack) }

    /// A controller and all that is presented above it, including what the app presented itself.
    private func chain(from controller: UIViewController?) -> [UIViewController] {
      controller.map { Array(sequence(first: $0) { $0.presentedViewController }) } ?? []
    }

    private var transition: (any UIViewControllerTransitionCoordinator)? {
      let stacks: [UIViewController] = containers.flatMap(\.stacks).map(\.controller)
      return (chain(from: base) + chain(from: modals.last?.controller) + stacks).compactMap(\.transitionCoordinator)
        .first
    }

    /// The controller that can present now, if any. A `WindowObserverView` schedules a sync when that may have changed.
    private var presenter: UIViewController? {
      // A search controller stays presented, out of the window, while a result is pushed over its screen.
      let top = chain(from: modals.last?.controller ?? base).last {
        !($0 is UISearchController) || $0.viewIfLoaded?.window != nil
      }
      return hasAppeared && top?.viewIfLoaded?.window != nil ? top : nil
    }
  }
#endif
