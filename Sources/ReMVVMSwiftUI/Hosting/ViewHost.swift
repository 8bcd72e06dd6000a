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
    private(set) var hasTabs = false
    private var selected: NavigationID?
    let windowLevel: PresentationLevel

    private let reconciler: HostReconciler
    private let views: ViewTable<AnyView>
    @ObservationIgnored private var hasStarted = false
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
      windowLevel.onChange = { [weak self] in self?.resumePendingSteps() }
      reconciler.start(self)
    }

    var selection: NavigationID? {
      get { selected }
      set {
        guard let newValue, newValue != selected, roots.contains(where: { $0.id == newValue }) else { return }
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
          hosted.screens = stack.entries.map(screen)
          return hosted
        }
        self.hasTabs = hasTabs
        selected = tab
      case .setStack(let stack, _):
        let hosted = (roots + levels.compactMap { $0.modal?.stack }).first { $0.id == stack.id }
        hosted?.screens = stack.entries.map(screen)
      case .selectTab(let tab):
        selected = tab
      case .present(let stack, let style):
        guard let presenter else { return false }
        presenter.present(makeStack(stack), as: style)
      case .dismiss(let stack):
        pendingDismissal = (stack, completion)
        continueDismissing()
        return true
      case .showAlert(let request):
        guard let presenter else { return false }
        presenter.alert = HostedAlert(request) { [weak reconciler] in reconciler?.userAnswered(request.id, with: $0) }
      case .hideAlert(let id):
        for level in levels where level.alert?.request.id == id { level.alert?.isPresented = false }
      }
      completion()
      return true
    }

    private func resumePendingSteps() {
      continueDismissing()
      reconciler.resume()
    }

    /// Closes the top modal, waits for it to disappear, and repeats until the dismissed stack is closed too.
    private func continueDismissing() {
      while let (stack, completion) = pendingDismissal, !levels.contains(where: \.isClosingModal) {
        guard levels.contains(where: { $0.modal?.id == stack }) else {
          pendingDismissal = nil
          return completion()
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
      HostedStack(stack, screens: stack.entries.map(screen), reconciler: reconciler)
    }

    private func screen(for entry: NavigationEntry) -> HostedScreen {
      if let screen = screens[entry.id] { return screen }
      let screen = HostedScreen(entry, view: views.view(for: entry) ?? AnyView(Color.clear), reconciler: reconciler)
      screens[entry.id] = screen
      entry.lifetime.onEnd { [weak self, id = entry.id] in self?.screens[id] = nil }
      return screen
    }
  }
#endif
