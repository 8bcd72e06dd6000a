#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// One of the navigator's stacks: a `NavigationStack`, or a split view with one in each column.
  ///
  /// A collapsed `NavigationSplitView` does not report Back through any path, so a narrow window gets a plain stack.
  struct StackView: View {
    let stack: HostedStack
    let level: PresentationLevel
    var placeholder: @MainActor (SplitColumn) -> AnyView = { _ in AnyView(Color.clear) }

    var body: some View {
      let isHidden = stack.isHiddenByLock
      columns.opacity(isHidden ? 0 : 1).disabled(isHidden)
    }

    @ViewBuilder private var columns: some View {
      switch stack.columns.count {
      case 0:
        column(nil)
      case 2:
        NavigationSplitView(columnVisibility: Bindable(stack).columnVisibility) {
          column(.sidebar)
        } detail: {
          column(.detail)
        }
      default:
        NavigationSplitView(columnVisibility: Bindable(stack).columnVisibility) {
          column(.sidebar)
        } content: {
          column(.content)
        } detail: {
          column(.detail)
        }
      }
    }

    @ViewBuilder private func column(_ column: SplitColumn?) -> some View {
      if let first = stack.screens(in: column).first {
        // A key path binding keeps its identity across updates. A closure binding does not, and `NavigationStack`
        // misbehaves.
        NavigationStack(path: Bindable(stack)[pathIn: column, above: first.id]) {
          ScreenView(screen: first, level: level, isPushed: false)
            .id(first.id)
            .navigationDestination(for: HostedScreen.self) {
              ScreenView(screen: $0, level: level, isPushed: true).id($0.id)
            }
        }
        .id(column == nil ? nil : first.id)
      } else if let column {
        placeholder(column)
      }
    }
  }

  /// While closing is vetoed, a button that requests closing replaces the back button, and swiping back is disabled.
  private struct ScreenView: View {
    let screen: HostedScreen
    let level: PresentationLevel
    let isPushed: Bool

    var body: some View {
      let isVetoed = isPushed && screen.isVetoed.value
      screen.view
        .environment(\.anchorScope, AnchorScope(level: level, screen: screen.id))
        // Around the screen, a value of `false` would override the screen's own.
        .background { if isVetoed { Color.clear.navigationBarBackButtonHidden(true) } }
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
