#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  struct StackView: View {
    let stack: HostedStack

    var body: some View {
      // A key path binding keeps its identity across updates. A closure binding does not, and `NavigationStack`
      // misbehaves.
      NavigationStack(path: Bindable(stack).path) {
        ScreenView(screen: stack.screens[0], isPushed: false)
          .id(stack.screens[0].id)
          .navigationDestination(for: HostedScreen.self) { ScreenView(screen: $0, isPushed: true).id($0.id) }
      }
    }
  }

  /// While closing is vetoed, a button that requests closing replaces the back button, and swiping back is disabled.
  private struct ScreenView: View {
    let screen: HostedScreen
    let isPushed: Bool

    var body: some View {
      let isVetoed = isPushed && screen.isVetoed.value
      screen.view
        .navigationBarBackButtonHidden(isVetoed)
        .toolbar {
          if isVetoed {
            ToolbarItem(placement: .navigation) {
              Button(action: screen.askToClose) { Image(systemName: "chevron.backward") }
            }
          }
        }
        .onAppear { screen.hasAppeared = true }
    }
  }
#endif
