import ReMVVM

/// A short notice that goes away by itself.
public struct Toast: Identifiable, Equatable, Sendable {
  /// Tells a toast from the one that it replaced, even if they read the same.
  public let id: Int
  /// What happened.
  public let text: String
  /// Whether to show an Undo button beside the text.
  public let offersUndo: Bool

  /// How long a toast is shown.
  public static let duration = Duration.seconds(4)
}

enum ToastAction: StoreAction {
  case show(String)
  case hide
}

enum ToastReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with action: ToastAction) {
    switch action {
    case .show(let text): state.showToast(text)
    case .hide: state.toast = nil
    }
  }
}

extension MailState {
  mutating func showToast(_ text: String, offersUndo: Bool = false) {
    toast = Toast(id: (toast?.id ?? 0) + 1, text: text, offersUndo: offersUndo)
  }
}

extension Store<MailState> {
  /// Hides each toast when its time is up. With a sleep in place of `debounce`, pull to refresh would wait for that.
  func hideToastsAfterAWhile() {
    select(\.toast).debounce(for: Toast.duration).subscribe(in: lifetime) { [dispatcher] toast in
      if toast != nil { dispatcher.dispatch(action: ToastAction.hide) }
    }
  }
}
