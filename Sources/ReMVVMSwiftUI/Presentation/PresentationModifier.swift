#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Presents a level's modal and its alert. A modal's content has this modifier too, so modals can be nested.
  struct PresentationModifier: ViewModifier {
    let level: PresentationLevel

    func body(content: Content) -> some View {
      let modalID = level.modal?.id
      content
        .sheet(item: Bindable(level)[style: .sheet, showing: modalID]) { ModalView(modal: $0) }
        #if !os(macOS)
          .fullScreenCover(item: Bindable(level)[style: .cover, showing: modalID]) { ModalView(modal: $0) }
        #endif
        .background {
          let popover = Bindable(level)[style: .popover, showing: modalID]
          AnchoredView(anchor: level.modal?.anchor) { Color.clear.popover(item: popover) { ModalView(modal: $0) } }
          if let alert = level.alert { AlertView(alert: alert).id(alert.id) }
          if let modal = level.modal, let external = modal.external {
            external.view { [weak level] in level?.reportClosing() }.id(modal.id)
          }
        }
    }
  }

  private struct ModalView: View {
    let modal: HostedModal

    var body: some View {
      let isVetoed = modal.stack.screens[0].isVetoed.value
      sizedStack
        // Around the stack, a value of `false` would override a screen's own.
        .background { if isVetoed { Color.clear.interactiveDismissDisabled(true) } }
        .modifier(PresentationModifier(level: modal.level))
        .onAppear { modal.hasAppeared = true }
        .id(modal.id)
    }

    /// A modal never changes its branch. With no presentation of its own, a screen's modifiers apply.
    @ViewBuilder private var sizedStack: some View {
      let stack = StackView(stack: modal.stack)
      if !modal.detents.isEmpty {
        stack.presentationDetents(Set(modal.detents), selection: Bindable(modal).selectedDetent)
      } else if modal.isFormSheet, #available(iOS 18, macOS 15, visionOS 2, *) {
        stack.presentationSizing(.form)
      } else {
        stack
      }
    }
  }
#endif
