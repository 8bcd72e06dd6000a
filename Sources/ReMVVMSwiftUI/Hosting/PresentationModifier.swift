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
            item: Bindable(level)[style: .fullScreen, showing: modalID], onDismiss: { level.modalDidDismiss() }
          ) {
            ModalView(modal: $0)
          }
        #endif
        .background {
          if let alert = level.alert { AlertView(alert: alert).id(ObjectIdentifier(alert)) }
        }
        .onAppear { level.didAppear() }
    }
  }

  private struct ModalView: View {
    let modal: HostedModal

    var body: some View {
      StackView(stack: modal.stack)
        .interactiveDismissDisabled(modal.stack.screens[0].isVetoed.value)
        .modifier(PresentationModifier(level: modal.level))
        .onAppear { modal.isOnScreen = true }
        .onDisappear { modal.didDisappear() }
        .id(ObjectIdentifier(modal))
    }
  }

  /// Each alert has a view and a binding of its own, so a late write of `false` cannot dismiss the next alert.
  private struct AlertView: View {
    let alert: HostedAlert

    var body: some View {
      Color.clear.alert(alert.request.title, isPresented: Bindable(alert).isPresented) {
        ForEach(alert.request.buttons, id: \.self) { button in
          Button(button.title, role: role(of: button)) { alert.answer(button) }
        }
      } message: {
        if let message = alert.request.message { Text(message) }
      }
    }

    private func role(of button: AlertButton) -> ButtonRole? {
      switch button.role {
      case .standard: nil
      case .cancel: .cancel
      case .destructive: .destructive
      }
    }
  }
#endif
