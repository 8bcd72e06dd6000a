#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// Presents a level's alert, if it belongs here.
  ///
  /// Each alert has a view and a binding of its own, so a late write of `false` cannot dismiss the next alert.
  struct AlertView: View {
    let level: PresentationLevel
    /// `nil` for the window or the modal as a whole.
    let anchor: AnchorID?

    var body: some View {
      if let alert = level.alert, alert.anchor == anchor { presenter(of: alert).id(ObjectIdentifier(alert)) }
    }

    @ViewBuilder private func presenter(of alert: HostedAlert) -> some View {
      let request = alert.request
      let isPresented = Bindable(alert).isPresented
      if request.isDialog {
        Color.clear.confirmationDialog(
          request.title, isPresented: isPresented, titleVisibility: request.title.isEmpty ? .hidden : .visible
        ) {
          actions(of: alert)
        } message: {
          if let message = request.message { Text(message) }
        }
      } else {
        Color.clear.alert(request.title, isPresented: isPresented) {
          actions(of: alert)
        } message: {
          if let message = request.message { Text(message) }
        }
      }
    }

    @ViewBuilder private func actions(of alert: HostedAlert) -> some View {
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
