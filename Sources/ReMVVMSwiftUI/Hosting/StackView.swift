#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// One of the navigator's stacks: a `NavigationStack`, or a split view with one in each column.
  struct StackView: View {
    let stack: HostedStack
    var placeholder: @MainActor (SplitColumn) -> AnyView = { _ in AnyView(Color.clear) }
    @Environment(\.horizontalSizeClass) private var sizeClass

    var body: some View {
      let _ = stack.noteWidth(isNarrow: sizeClass == .compact)
      columns.opacity(stack.isHidden ? 0 : 1).disabled(stack.isHidden)
    }

    /// The container is the same at any width, since an iPad narrows a window for a moment at each app switch.
    @ViewBuilder private var columns: some View {
      let visibility = Bindable(stack).columnVisibility
      let compactColumn = Bindable(stack)[compactColumnWithTop: stack.screens.last?.id]
      switch stack.columns.count {
      case 0:
        column(nil)
      case 2:
        NavigationSplitView(columnVisibility: visibility, preferredCompactColumn: compactColumn) {
          column(.sidebar)
        } detail: {
          column(.detail)
        }
      default:
        NavigationSplitView(columnVisibility: visibility, preferredCompactColumn: compactColumn) {
          column(.sidebar)
        } content: {
          column(.content)
        } detail: {
          column(.detail)
        }
      }
    }

    @ViewBuilder private func column(_ column: SplitColumn?) -> some View {
      let screens = stack.screens(in: column)
      if let first = screens.first {
        // A key path binding keeps its identity across updates. A closure binding does not, and `NavigationStack`
        // misbehaves.
        NavigationStack(path: Bindable(stack)[pathIn: column, top: screens.last?.id]) {
          ScreenView(screen: first, hasBackButton: sizeClass == .compact && first != stack.screens.first)
            .id(first.id)
            .navigationDestination(for: HostedScreen.self) { ScreenView(screen: $0, hasBackButton: true).id($0.id) }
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
    let hasBackButton: Bool

    var body: some View {
      let isVetoed = hasBackButton && screen.isVetoed.value
      screen.view
        .environment(\.anchors, screen.anchors)
        // Around the screen, a value of `false` would override the screen's own.
        .background { if isVetoed { Color.clear.navigationBarBackButtonHidden(true) } }
        .toolbar {
          if isVetoed {
            ToolbarItem(placement: .navigation) {
              Button(action: screen.askToClose) { Image(systemName: "chevron.backward") }
            }
          }
        }
    }
  }
#endif
