#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Presents an alert. Each has a view and a binding of its own, so a late write of `false` cannot dismiss the next.
  struct AlertView: View {
    let alert: HostedAlert

    var body: some View { AnchoredView(anchor: alert.anchor) { presenter } }

    @ViewBuilder private var presenter: some View {
      let request = alert.request
      let isPresented = Bindable(alert).isPresented
      if request.isDialog {
        Color.clear.confirmationDialog(
          request.title, isPresented: isPresented, titleVisibility: request.title.isEmpty ? .hidden : .visible
        ) {
          actions
        } message: {
          if let message = request.message { Text(message) }
        }
      } else {
        Color.clear.alert(request.title, isPresented: isPresented) {
          actions
        } message: {
          if let message = request.message { Text(message) }
        }
      }
    }

    @ViewBuilder private var actions: some View {
      ForEach(alert.request.fields.indices, id: \.self) { index in
        let field = alert.request.fields[index]
        let text = Bindable(alert).texts[index]
        if field.isSecure {
          SecureField(field.placeholder, text: text)
        } else {
          TextField(field.placeholder, text: text)
        }
      }
      ForEach(alert.request.buttons, id: \.self) { button in
        Button(button.title, role: role(of: button)) { alert.answer(button) }
      }
    }

    private func role(of button: AlertRequest.Button) -> ButtonRole? {
      switch button.role {
      case .standard: nil
      case .cancel: .cancel
      case .destructive: .destructive
      }
    }
  }
#endif
