#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Presents a level's modal and its alert. A modal's content has this modifier too, so modals can be nested.
  struct PresentationModifier: ViewModifier {
    let level: PresentationLevel

    func body(content: Content) -> some View {
      let modalID = level.modal?.id
      content
        .sheet(item: Bindable(level)[style: .sheet, showing: modalID], onDismiss: { level.modalDidDismiss() }) {
          ModalView(modal: $0)
        }
        #if !os(macOS)
          .fullScreenCover(
            item: Bindable(level)[style: .cover, showing: modalID], onDismiss: { level.modalDidDismiss() }
          ) {
            ModalView(modal: $0)
          }
        #endif
        .background { AlertView(level: level, anchor: nil) }
        .background {
          if let modal = level.modal, let external = modal.external {
            external.view(presenting: modal) { [weak level] in level?.reportClosing(of: modal) }.id(
              ObjectIdentifier(modal))
          }
        }
        .onAppear { level.didAppear() }
    }
  }

  struct ModalView: View {
    let modal: HostedModal

    var body: some View {
      let isVetoed = modal.stack.screens[0].isVetoed.value
      sizedStack
        // Around the stack, a value of `false` would override a screen's own.
        .background { if isVetoed { Color.clear.interactiveDismissDisabled(true) } }
        .modifier(PresentationModifier(level: modal.level))
        .onAppear { modal.isOnScreen = true }
        .onDisappear { modal.didDisappear() }
        .id(ObjectIdentifier(modal))
    }

    /// A modal never changes its branch. With no presentation of its own, a screen's modifiers apply.
    @ViewBuilder private var sizedStack: some View {
      let stack = StackView(stack: modal.stack, level: modal.level)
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
