#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import Observation
  import SwiftUI

  /// Performs a reconciler's steps by changing the observable properties that the views read.
  ///
  /// SwiftUI coalesces changes to a path, so those steps complete immediately. Modals open and close one level at
  /// a time.
  @MainActor @Observable final class ViewHost: NavigationHost {
    private(set) var roots: [HostedStack] = []
    /// Changes only when no tab stays, so that the views of those that stay keep their state.
    private(set) var rootID: NavigationID?
    private(set) var hasTabs: Bool = false
    private var selected: NavigationID?
    let windowLevel: PresentationLevel

    private let reconciler: HostReconciler
    private let views: ViewTable<AnyView>
    @ObservationIgnored private var hasStarted: Bool = false
    @ObservationIgnored private var isNarrow: Bool = false
    /// A dialog that is shown again after a change of width, before its new anchor has appeared.
    @ObservationIgnored private var alertWithoutAnchor: NavigationID?
    /// A screen is cached until its entry ends, so that its view is created once.
    @ObservationIgnored private var screens: [NavigationID: HostedScreen] = [:]
    @ObservationIgnored private var pendingDismissal: (stack: NavigationID, completion: @MainActor () -> Void)?

    init(navigator: Navigator, views: ViewTable<AnyView>) {
      reconciler = HostReconciler(navigator: navigator)
      self.views = views
      windowLevel = PresentationLevel(reconciler: reconciler)
    }

    func start() {
      guard !hasStarted else { return }
      hasStarted = true
      windowLevel.onChange = { [weak self] in
        self?.continueDismissing()
        self?.reconciler.resume()
      }
      reconciler.start(self)
    }

    func setNarrow(_ isNarrow: Bool) {
      self.isNarrow = isNarrow
      let moved = roots.filter { $0.setCollapsed(isNarrow) }.flatMap(\.screens)
      // The views of those screens are about to be replaced, and SwiftUI drops whatever points at them.
      let isReplaced = { (anchor: AnchorID?) in moved.contains { $0.id == anchor?.screen } }
      if let alert = windowLevel.alert, isReplaced(alert.anchor) {
        alertWithoutAnchor = alert.request.id
        reconciler.hostLost(alert.request.id)
      }
      if let modal = windowLevel.modal, case .popover(let anchor) = modal.style, isReplaced(anchor) {
        windowLevel.closeModal()
        reconciler.hostLost(modal.stack.screens[0].id)
      }
    }

    /// SwiftUI also sets it for a tap on the tab that is selected.
    var selection: NavigationID? {
      get { selected }
      set {
        guard let newValue, roots.contains(where: { $0.id == newValue }) else { return }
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
        let hosted = (roots + levels.compactMap { $0.modal?.stack }).first { $0.id == stack.id }
        let isVisible = stack.id == reconciler.shown.topStack?.id
        change(animated: animated || !isVisible) { hosted?.show(stack.entries.map(screen)) }
      case .selectTab(let tab):
        selected = tab
      case .present(let stack):
        guard let presenter else { return false }
        let presentation = stack.presentation ?? .sheet
        // In a narrow window a popover is a sheet, which needs no anchor and can outlast it. One that is shown again has
        // outlasted the views under it.
        let isShownAgain = screens[stack.entries[0].id] != nil
        let anchor = isNarrow || isShownAgain ? nil : anchor(named: presentation.anchor, of: stack.presenter)
        change(animated: stack.isAnimated) { presenter.present(makeStack(stack), as: presentation, at: anchor) }
      case .dismiss(let stack):
        pendingDismissal = (stack, completion)
        continueDismissing()
        return true
      case .showAlert(let request):
        guard let presenter else { return false }
        let anchor = request.id == alertWithoutAnchor ? nil : anchor(named: request.anchor, of: request.owner)
        presenter.alert = HostedAlert(request, anchor: anchor, reconciler: reconciler)
      case .hideAlert(let id):
        for level in levels where level.alert?.request.id == id { level.alert?.hide() }
      }
      for (level, screens) in zip(levels, visibleScreens) { level.closeAnchored { !screens.contains($0.screen) } }
      completion()
      return true
    }

    private func change(animated: Bool, _ body: () -> Void) {
      guard !animated else { return body() }
      var transaction = Transaction()
      transaction.disablesAnimations = true
      withTransaction(transaction, body)
    }

    /// For each level, the screens that are on top of a column.
    private var visibleScreens: [[NavigationID]] {
      let stacks = [roots.first { $0.id == selected }] + levels.compactMap(\.modal).map(\.stack)
      return stacks.map { $0?.visibleScreens.map(\.id) ?? [] }
    }

    /// Two columns may use one name, so the screen that asked is searched first.
    private func anchor(named name: String?, of owner: NavigationID?) -> AnchorID? {
      guard let name, let level = levels.last, let screens = visibleScreens.last else { return nil }
      let found = screens.map { AnchorID(screen: $0, name: name) }.filter(level.hasAnchor)
      return found.first { $0.screen == owner } ?? found.last
    }

    /// Closes the top modal, waits for it to disappear, and repeats until the dismissed stack is closed too.
    private func continueDismissing() {
      while let dismissal = pendingDismissal, !levels.contains(where: \.isClosingModal) {
        guard levels.contains(where: { $0.modal?.id == dismissal.stack }) else {
          pendingDismissal = nil
          return dismissal.completion()
        }
        levels.dropLast().last?.closeModal()
      }
    }

    private var levels: [PresentationLevel] { Array(sequence(first: windowLevel) { $0.modal?.level }) }

    private var presenter: PresentationLevel? {
      guard let top = levels.last, top.hasAppeared, !top.isClosingModal else { return nil }
      return top
    }

    private func makeStack(_ stack: HostStack) -> HostedStack {
      HostedStack(stack, screens: stack.entries.map(screen), isCollapsed: isNarrow, reconciler: reconciler)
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
