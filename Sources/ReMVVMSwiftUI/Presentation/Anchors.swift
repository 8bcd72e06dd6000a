#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension View {
    /// Names this view, for a popover or a dialog of its screen to point at.
    ///
    ///     Button("Move") { model.moveSelection() }.presentationAnchor("move")  // For `.popover(from: "move")`.
    ///
    /// Give each name to one view of a screen. If no visible view has the name, a popover is a sheet and a dialog is
    /// centred. If the view goes away, what points at it closes.
    public func presentationAnchor(_ name: String) -> some View {
      modifier(AnchorModifier(name: name))
    }
  }

  struct AnchorID: Hashable {
    let screen: NavigationID
    let name: String
  }

  /// The screen that a view is on, and what presents for it.
  struct AnchorScope: Equatable, Sendable {
    let level: PresentationLevel
    let screen: NavigationID

    static func == (left: AnchorScope, right: AnchorScope) -> Bool {
      left.level === right.level && left.screen == right.screen
    }
  }

  extension EnvironmentValues {
    private struct AnchorScopeKey: EnvironmentKey {
      static let defaultValue: AnchorScope? = nil
    }

    var anchorScope: AnchorScope? {
      get { self[AnchorScopeKey.self] }
      set { self[AnchorScopeKey.self] = newValue }
    }
  }

  /// SwiftUI points a popover at the view that has the modifier, so the window's own modifiers cannot present one.
  private struct AnchorModifier: ViewModifier {
    let name: String
    @Environment(\.anchorScope) private var scope

    func body(content: Content) -> some View {
      content.background {
        if let scope {
          let level = scope.level
          let anchor = AnchorID(screen: scope.screen, name: name)
          Color.clear
            .popover(item: Bindable(level)[style: .popover(anchor), showing: level.modal?.id]) { ModalView(modal: $0) }
            .background { AlertView(level: level, anchor: anchor) }
            .onAppear { level.anchorDidAppear(anchor) }
            .onDisappear { level.anchorDidDisappear(anchor) }
            .id(anchor)
        }
      }
    }
  }
#endif
