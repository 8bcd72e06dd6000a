#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Shows a navigator: its stacks, split views, tabs, modals and alerts. Use one for each window, outside any
  /// `NavigationStack`.
  ///
  ///     NavigatorView(navigator, views: views) { route in
  ///       Label(route is ShelfRoute ? "Shelf" : "Profile", systemImage: "star")
  ///     }
  ///
  /// It retains the navigator, gives each screen its entry's store and view models, and reports what the user closes.
  public struct NavigatorView<TabLabel: View>: View {
    private let navigator: Navigator
    fileprivate let tabLabel: @MainActor (any Route) -> TabLabel
    fileprivate var badge: @MainActor (any Route) -> String? = { _ in nil }
    private let views: ViewTable<AnyView>
    fileprivate var placeholder: @MainActor (SplitColumn) -> AnyView = { _ in AnyView(Color.clear) }

    /// Shows `navigator`.
    ///
    /// - Parameters:
    ///   - navigator: What to show. Make it once, outside any view's `body`.
    ///   - views: A view for each screen's view model.
    ///   - tabLabel: The label of the tab that starts with a route. Leave it out if there are no tabs.
    public init(
      _ navigator: Navigator, views: ViewTable<AnyView>,
      @ViewBuilder tabLabel: @escaping @MainActor (any Route) -> TabLabel = { _ in EmptyView() }
    ) {
      self.navigator = navigator
      self.views = views
      self.tabLabel = tabLabel
    }

    /// Gives the badge of the tab that starts with a route. It is called again when a value that it has read changes.
    public func tabBadge(_ badge: @escaping @MainActor (any Route) -> String?) -> NavigatorView {
      var copy = self
      copy.badge = badge
      return copy
    }

    /// Gives what a column of a split view shows while it has no screens.
    public func columnPlaceholder<Placeholder: View>(
      @ViewBuilder _ placeholder: @escaping @MainActor (SplitColumn) -> Placeholder
    ) -> NavigatorView {
      var copy = self
      copy.placeholder = { AnyView(placeholder($0)) }
      return copy
    }

    /// The navigator's screens.
    public var body: some View {
      RootView(host: ViewHost(navigator: navigator, views: views), options: self).id(ObjectIdentifier(navigator))
    }
  }

  /// What a ``NavigatorView`` shows.
  private struct RootView<TabLabel: View>: View {
    /// `@State` keeps the first host. Those that later evaluations of `NavigatorView.body` create are never started.
    @State var host: ViewHost
    let options: NavigatorView<TabLabel>

    var body: some View {
      // `onAppear` only saves a frame.
      let _ = host.startSoon()
      // The container never changes, so its modals stay presented when the root changes.
      ZStack {
        if host.hasTabs {
          TabView(selection: Bindable(host)[selectionAfter: host.selected]) {
            ForEach(host.roots) { stack in
              StackView(stack: stack, placeholder: options.placeholder)
                .tabItem { options.tabLabel(stack.firstRoute) }
                .badge(options.badge(stack.firstRoute).map { Text($0) })
                .tag(Optional(stack.id))
            }
          }
          .id(host.rootID)
        } else if let stack = host.roots.first {
          StackView(stack: stack, placeholder: options.placeholder).id(stack.id)
        }
      }
      .modifier(PresentationModifier(level: host.windowLevel))
      .onAppear { host.start() }
    }
  }

  extension ViewTable where View == AnyView {
    /// Registers the SwiftUI view of the screens whose view model is a `ViewModel`.
    ///
    ///     views.addView(ShelfViewModel.self) { viewModel, _ in ShelfView(viewModel: viewModel) }
    ///
    /// `make` is called once for each entry, so read values that change in the `body` of the view that it returns.
    public func addView<ViewModel, Content: SwiftUI.View>(
      _ type: ViewModel.Type, @ViewBuilder _ make: @escaping @MainActor (ViewModel, NavigationEntry) -> Content
    ) {
      add(type) { AnyView(make($0, $1)) }
    }
  }
#endif
