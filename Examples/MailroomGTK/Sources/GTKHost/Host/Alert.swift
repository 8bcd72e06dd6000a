import ReMVVM

/// An alert, a prompt or a dialog, which Return and Escape can answer too. A dialog with an anchor is a popover.
final class Alert {
  private let lifetime = Lifetime()

  init(_ request: AlertRequest, over parent: Window, at anchor: Widget?, reconciler: HostReconciler) {
    let texts = request.fields.map { ValueSignal($0.text) }
    let answer = { reconciler.userAnswered(request.id, with: $0, texts: texts.map(\.value)) }
    let escape = { if let button = request.escapeButton { answer(button) } }

    let fields = zip(request.fields, texts).map { field, text in
      let widget = TextField(field.placeholder, editing: TwoWayValue(text), in: lifetime)
      if field.isSecure { widget.hideText() }
      widget.onReturn(in: lifetime) { answer(request.defaultButton) }
      return widget
    }
    let buttons = request.buttons.map { choice in
      let button = Button(choice.title, in: lifetime) { answer(choice) }
      button.setStyle("destructive-action", choice.role == .destructive)
      button.setStyle("suggested-action", choice.role == .standard && choice == request.defaultButton)
      return button
    }
    let words =
      [Label(request.title, .paragraph).styled("title-4")]
      + [request.message].compactMap { $0.map { Label($0, .paragraph) } }
    let choices = Box(request.isDialog ? .vertical : .horizontal, spacing: 8, equalSizes: true, buttons)
    let content = Box(.vertical, spacing: 16, words + fields + [choices]).styled("page")

    if let anchor {
      _ = Popover(content, at: anchor, in: lifetime, onClose: escape).styled("screen")
    } else {
      let window = Window(content, over: parent, isAlert: true, in: lifetime, onClose: escape)
      window.setTitle(request.title)
      window.setSize(width: 380, height: -1)
      window.present()
    }
    (fields.first ?? request.buttons.firstIndex(of: request.defaultButton).map { buttons[$0] })?.focus()
  }

  func close() {
    lifetime.end()
  }
}
