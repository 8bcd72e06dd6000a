#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// Performs a reconciler's steps by changing the observable properties that SwiftUI's bindings read.
  ///
  /// No step waits for a callback. SwiftUI coalesces changes to a path, so those are made at once. Modals and alerts collide
  /// if they come or go together, so a pause follows each. A modal that has not appeared by its end is presented again.
  @MainActor @Observable final class ViewHost: NavigationHost {
    private(set) var roots: [HostedStack] = []
    /// Changes only when no tab stays, so that the views of those that stay keep their state.
    private(set) var rootID: NavigationID?
    private(set) var hasTabs: Bool = false
    private(set) var selected: NavigationID?
    let windowLevel: PresentationLevel = PresentationLevel()

    private let reconciler: HostReconciler
    private let views: ViewTable<AnyView>
    private let lifetime: Lifetime
    @ObservationIgnored private var hasStarted: Bool = false
    /// A screen is cached until its entry ends, so that its view is created once.
    @ObservationIgnored private var screens: [NavigationID: HostedScreen] = [:]
    @ObservationIgnored private var pause: Lifetime?
    @ObservationIgnored private var dismissal: (stack: NavigationID, completion: @MainActor () -> Void)?

    init(navigator: Navigator, views: ViewTable<AnyView>) {
      reconciler = HostReconciler(navigator: navigator)
      self.views = views
      lifetime = Lifetime(clock: navigator.lifetime.clock)
    }

    func start() {
      if !exchange(&hasStarted, with: true) { reconciler.start(self) }
    }

    /// For a `body`, which must change nothing that is observed.
    func startSoon() {
      if !hasStarted { lifetime.clock.later { [weak self] in self?.start() } }
    }

    /// SwiftUI also writes it for a tap on the tab that is selected. A binding from before the last change is stale.
    subscript(selectionAfter drawn: NavigationID?) -> NavigationID? {
      get { selected }
      set {
        guard drawn == selected, let newValue, roots.contains(where: { $0.id == newValue }) else { return }
        guard newValue != selected else { return reconciler.userTappedSelectedTab(newValue) }
        selected = newValue
        reconciler.userSelectedTab(newValue)
      }
    }

    func perform(_ step: HostStep, completion: @escaping @MainActor () -> Void) -> Bool {
      switch step {
      case .setRoot(let stacks, let hasTabs, let tab):
        if Set(roots.map(\.id)).isDisjoint(with: stacks.map(\.id)) { rootID = tab }
        roots = stacks.map { stack in
          let hosted = roots.first { $0.id == stack.id } ?? makeStack(stack)
          hosted.show(stack.entries.map(screen))
          return hosted
        }
        self.hasTabs = hasTabs
        selected = tab
      case .setStack(let stack, let animated):
        let hosted = (roots + modals.map(\.stack)).first { $0.id == stack.id }
        let isVisible = stack.id == reconciler.shown.topStack?.id
        change(animated: animated || !isVisible) { hosted?.show(stack.entries.map(screen)) }
      case .selectTab(let tab):
        selected = tab
      case .present(let stack):
        guard let presenter else { return false }
        let presentation = stack.presentation ?? .sheet
        let anchor = anchor(named: presentation.anchor, of: stack.presenter)
        let modal = HostedModal(stack: makeStack(stack), presentation: presentation, anchor: anchor)
        presenter.didClose = { [weak self] in self?.userClosed($0) }
        change(animated: stack.isAnimated) { presenter.present(modal) }
        beginPause()
      case .dismiss(let stack):
        for modal in modals.drop(while: { $0.stack.id != stack }).dropLast() { modal.stack.isSkipped = true }
        dismissal = (stack, completion)
        continueDismissing()
        return true
      case .showAlert(let request):
        guard let presenter else { return false }
        let anchor = anchor(named: request.anchor, of: request.owner)
        presenter.alert = HostedAlert(request, anchor: anchor, reconciler: reconciler)
      case .hideAlert:
        for level in levels { level.alert?.hide() }
        beginPause()
      }
      completion()
      return true
    }

    // MARK: Modals

    private var levels: [PresentationLevel] { Array(sequence(first: windowLevel) { $0.modal?.level }) }
    private var modals: [HostedModal] { levels.compactMap(\.modal) }
    private var presenter: PresentationLevel? { pause == nil && modals.last?.external == nil ? levels.last : nil }

    private func beginPause() {
      let pause = Lifetime(clock: lifetime.clock)
      self.pause = pause
      AnySignal.timer(after: .milliseconds(500)).subscribe(in: pause) { [weak self] in self?.endPause() }
    }

    private func endPause() {
      pause = nil
      // SwiftUI refuses a presentation with only a line in the log.
      if let modal = modals.last, !modal.hasAppeared, modal.external == nil {
        closeTopModal()
        reconciler.hostLost(modal.stack.screens[0].id)
      }
      continueDismissing()
      reconciler.resume()
    }

    /// Closes one level after each pause.
    private func continueDismissing() {
      guard let stack = dismissal?.stack else { return }
      var isOpen: Bool { modals.contains { $0.stack.id == stack } }
      if isOpen, pause == nil { closeTopModal() }
      if !isOpen { dismissal.take()?.completion() }
    }

    private func closeTopModal() {
      levels.dropLast().last?.closeModal()
      beginPause()
    }

    private func userClosed(_ modal: HostedModal) {
      beginPause()
      reconciler.userClosed(modal.stack.screens[0].id)
    }

    /// Two columns may use one name, so the screen that asked is searched first.
    private func anchor(named name: String?, of owner: NavigationID?) -> AnchorFrame? {
      guard let name, let stack = modals.last?.stack ?? roots.first(where: { $0.id == selected }) else { return nil }
      let screens = stack.visibleScreens.filter { $0.anchors[name] != nil }
      return (screens.first { $0.id == owner } ?? screens.last)?.anchors[name]
    }

    // MARK: Screens

    private func change(animated: Bool, _ body: () -> Void) {
      guard !animated else { return body() }
      var transaction = Transaction()
      transaction.disablesAnimations = true
      withTransaction(transaction, body)
    }

    private func makeStack(_ stack: HostStack) -> HostedStack {
      HostedStack(stack, screens: stack.entries.map(screen), reconciler: reconciler)
    }

    private func screen(for entry: NavigationEntry) -> HostedScreen {
      if let screen = screens[entry.id] { return screen }
      let screen = HostedScreen(entry, view: views.view(for: entry) ?? AnyView(Color.clear), reconciler: reconciler)
      screens[entry.id] = screen
      if screen.makePresentation != nil, !reconciler.shown.modals.contains(where: { $0.entries[0] === entry }) {
        Misuse.report(
          "\(entry.router.route) is shown by a system controller, which cannot be in a stack.",
          remedy: "Open it with `router.present`.", at: CallSite(#fileID, #line))
      }
      entry.lifetime.onEnd { [weak self, id = entry.id] in self?.screens[id] = nil }
      return screen
    }
  }
#endif
