#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// What a ``NavigatorView`` shows.
  struct RootView<TabLabel: View>: View {
    /// `@State` keeps the first host. Those that later evaluations of `NavigatorView.body` create are never started.
    @State var host: ViewHost
    @Environment(\.horizontalSizeClass) private var sizeClass
    let tabLabel: @MainActor (any Route) -> TabLabel
    let badge: @MainActor (any Route) -> String?
    let placeholder: @MainActor (SplitColumn) -> AnyView

    var body: some View {
      // The container never changes, so `onAppear` runs once and its modals stay presented when the root changes.
      ZStack {
        if host.hasTabs {
          TabView(selection: Bindable(host).selection) {
            ForEach(host.roots) { stack in
              view(of: stack)
                .tabItem { tabLabel(stack.firstRoute) }
                .badge(badge(stack.firstRoute).map { Text($0) })
                .tag(Optional(stack.id))
            }
          }
          .id(host.rootID)
        } else if let stack = host.roots.first {
          view(of: stack).id(stack.id)
        }
      }
      .modifier(PresentationModifier(level: host.windowLevel))
      .onChange(of: sizeClass) { host.setNarrow(sizeClass == .compact) }
      .onAppear {
        host.setNarrow(sizeClass == .compact)
        host.start()
      }
    }

    private func view(of stack: HostedStack) -> StackView {
      StackView(stack: stack, level: host.windowLevel, placeholder: placeholder)
    }
  }
#endif
