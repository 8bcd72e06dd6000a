#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Performs a reconciler's steps with view controllers.
  ///
  /// UIKit drops changes that are made during a transition, and its callbacks differ for each way of closing a screen.
  /// So every callback only schedules `sync()`. That runs asynchronously, once no transition is in progress. It
  /// compares what UIKit shows with what the host last set, reports the difference, and lets the reconciler send its
  /// next step.
  @MainActor final class ControllerHost: NavigationHost {
    let reconciler: HostReconciler
    let lifetime: Lifetime
    /// Called after each `sync()` that leaves no step in progress and no other sync scheduled.
    var onIdle: (@MainActor () -> Void)?

    private let controllers: ControllerCache
    private let prepare: @MainActor (UINavigationController) -> Void
    private weak var base: UIViewController?
    private var showRoot: @MainActor ([HostStack], _ hasTabs: Bool) -> Void = { _, _ in }
    private var hasAppeared = false

    private var roots: [HostedStack] = []
    private var tabs: TabsController?
    private var modals: [HostedModal] = []
    private var alert: HostedAlert?
    private var stepCompletion: (@MainActor () -> Void)?
    private var needsSync = false

    init(
      navigator: Navigator, views: ViewTable<UIViewController>,
      prepare: @escaping @MainActor (UINavigationController) -> Void
    ) {
      reconciler = HostReconciler(navigator: navigator)
      lifetime = Lifetime(clock: navigator.lifetime.clock)
      controllers = ControllerCache(views: views, reconciler: reconciler)
      self.prepare = prepare
    }

    /// Starts observing the navigator. Modals are presented over `base`.
    func start(in base: UIViewController, showRoot: @escaping @MainActor ([HostStack], Bool) -> Void) {
      self.base = base
      self.showRoot = showRoot
      let observer = WindowObserverView.add(to: base.view, onChange: setNeedsSync)
      lifetime.onEnd { [weak observer] in observer?.removeFromSuperview() }
      reconciler.start(self)
    }

    func baseDidAppear() {
      hasAppeared = true
      setNeedsSync()
    }

    func makeRoot(of stacks: [HostStack], asTabs: Bool) -> UIViewController {
      // A tab that stays keeps its navigation controller, which can have only one parent.
      tabs.take()?.setViewControllers([], animated: false)
      roots = stacks.map { stack in
        guard let kept = roots.first(where: { $0.id == stack.id }) else { return makeStack(stack) }
        kept.show(stack.entries, animated: false)
        return kept
      }
      guard asTabs else { return roots[0].controller }
      let controller = TabsController(roots, reconciler: reconciler)
      tabs = controller
      return controller
    }

    /// Shows `stack` above the screens that `controller` already has. The stack's first entry represents those screens.
    func adopt(_ controller: UINavigationController, as stack: HostStack) {
      roots = [HostedStack(id: stack.id, controller: controller, controllers: controllers, isAdopted: true)]
    }

    // MARK: Performing steps

    func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
      // Steps wait for a transition to end, except for the first root: the transition may be the base's own appearance.
      let mustWait = !roots.isEmpty && transition != nil
      // Screens that the user has closed are reported first, or the step could bring them back.
      if mustWait || reportClosedScreens() {
        setNeedsSync()
        return false
      }
      switch step {
      case .setRoot(let stacks, let hasTabs, let selected):
        showRoot(stacks, hasTabs)
        tabs?.selectTab(selected)
      case .setStack(let stack, let animated):
        hostedStacks.first { $0.id == stack.id }?.show(stack.entries, animated: animated && hasAppeared)
        modals.first { $0.id == stack.id }?.reportMisuseIfStacked(stack)
      case .selectTab(let id):
        tabs?.selectTab(id)
      case .present(let stack, let style):
        guard let presenter else { return false }
        let modal = makeModal(stack)
        modals.append(modal)
        modal.present(from: presenter, as: style)
      case .dismiss(let id):
        modals.first { $0.id == id }?.controller.presentingViewController?.dismiss(animated: true)
        modals = Array(modals.prefix { $0.id != id })
      case .showAlert(let request):
        guard let presenter else { return false }
        alert = HostedAlert(request, from: presenter) { [weak reconciler] in
          reconciler?.userAnswered(request.id, with: $0)
        }
      case .hideAlert:
        alert.take()?.dismiss()
      }
      stepCompletion = completion
      setNeedsSync()
      return true
    }

    private func makeStack(_ stack: HostStack) -> HostedStack {
      let controller = StackController()
      controller.onChange = setNeedsSync
      prepare(controller)
      let hosted = HostedStack(id: stack.id, controller: controller, controllers: controllers, isAdopted: false)
      hosted.show(stack.entries, animated: false)
      return hosted
    }

    private func makeModal(_ stack: HostStack) -> HostedModal {
      let system = controllers.controller(for: stack.entries[0]) as? SystemControllerWrapper
      let content: HostedModal.Content = system.map { .system($0.content) } ?? .stack(makeStack(stack))
      return HostedModal(stack, content: content, reconciler: reconciler, onChange: setNeedsSync)
    }

    // MARK: Syncing with UIKit

    /// Schedules one `sync()`. The closure captures the host weakly, so controllers can retain it.
    var setNeedsSync: @MainActor () -> Void {
      { [weak self] in
        guard let self, !needsSync else { return }
        needsSync = true
        lifetime.run { [weak self] in self?.sync() }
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
      _ = reportClosedScreens()
      stepCompletion.take()?()
      reconciler.resume()
      if stepCompletion == nil, !needsSync { onIdle?() }
    }

    /// Reports the screens that the host set and UIKit no longer shows. Returns whether there were any.
    private func reportClosedScreens() -> Bool {
      var closed = hostedStacks.compactMap { $0.removeClosedEntries() }
      if let index = modals.firstIndex(where: { $0.controller.presentingViewController == nil }) {
        closed.append(modals[index].firstEntry)
        modals.removeSubrange(index...)
      }
      for entry in closed { reconciler.userClosed(entry) }
      return !closed.isEmpty
    }

    private var hostedStacks: [HostedStack] { roots + modals.compactMap(\.stack) }

    /// The base and every controller presented above it, including those that the app presented itself.
    private var presentationChain: [UIViewController] {
      base.map { Array(sequence(first: $0) { $0.presentedViewController }) } ?? []
    }

    private var transition: (any UIViewControllerTransitionCoordinator)? {
      (presentationChain + hostedStacks.map(\.controller)).compactMap(\.transitionCoordinator).first
    }

    /// The controller that can present now, if any. A `WindowObserverView` schedules a sync when that may have changed.
    private var presenter: UIViewController? {
      guard hasAppeared, let top = presentationChain.last, top.viewIfLoaded?.window != nil else { return nil }
      return top
    }
  }
#endif
