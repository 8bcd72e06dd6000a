#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Shows a navigator: its stacks, tabs, modals and alerts. Use one for each window, outside any `NavigationStack`.
  ///
  ///     NavigatorView(navigator, views: views) { route in
  ///       Label(route is ShelfRoute ? "Shelf" : "Profile", systemImage: "star")
  ///     }
  ///
  /// It retains the navigator, gives each screen its entry's store and view models, and reports what the user closes.
  public struct NavigatorView<TabLabel: View>: View {
    private let navigator: Navigator
    private let views: ViewTable<AnyView>
    private let tabLabel: @MainActor (any Route) -> TabLabel

    /// Shows `navigator`.
    ///
    /// - Parameters:
    ///   - navigator: What to show. Make it once, outside any view's `body`.
    ///   - views: A view for each screen's view model.
    ///   - tabLabel: The label of the tab that starts with a route.
    public init(
      _ navigator: Navigator, views: ViewTable<AnyView>,
      @ViewBuilder tabLabel: @escaping @MainActor (any Route) -> TabLabel
    ) {
      self.navigator = navigator
      self.views = views
      self.tabLabel = tabLabel
    }

    /// Shows a navigator that has no tabs.
    public init(_ navigator: Navigator, views: ViewTable<AnyView>) where TabLabel == EmptyView {
      self.init(navigator, views: views) { _ in EmptyView() }
    }

    /// The navigator's screens.
    public var body: some View {
      WindowView(host: ViewHost(navigator: navigator, views: views), tabLabel: tabLabel).id(ObjectIdentifier(navigator))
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

  /// `@State` keeps the first host. Those that later evaluations of `NavigatorView.body` create are never started.
  private struct WindowView<TabLabel: View>: View {
    @State private var host: ViewHost
    private let tabLabel: @MainActor (any Route) -> TabLabel

    init(host: ViewHost, tabLabel: @escaping @MainActor (any Route) -> TabLabel) {
      _host = State(initialValue: host)
      self.tabLabel = tabLabel
    }

    var body: some View {
      // The container never changes, so `onAppear` runs once and its modals stay presented when the root changes.
      ZStack {
        if host.hasTabs {
          TabView(selection: Bindable(host).selection) {
            ForEach(host.roots) { stack in
              StackView(stack: stack)
                .tabItem { tabLabel(stack.firstRoute) }
                .tag(Optional(stack.id))
            }
          }
          .id(host.rootID)
        } else if let stack = host.roots.first {
          StackView(stack: stack).id(stack.id)
        }
      }
      .modifier(PresentationModifier(level: host.windowLevel))
      .onAppear { host.start() }
    }
  }
#endif
