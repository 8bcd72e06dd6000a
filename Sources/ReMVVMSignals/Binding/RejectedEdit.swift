/// Makes a focused SwiftUI `TextField` drop an edit that its model has rejected or rewritten.
///
/// Such a field keeps what was typed, and takes its binding's value only when that changes in a later update. So on the
/// next turn the binding gives the typed text, and on the turn after the field has read that, the model's again.
@MainActor package final class RejectedEdit<Value: Equatable> {
  /// The typed text, while it stands in for the model's.
  private let typed: ValueSignal<Value?> = ValueSignal(nil)
  /// Ends at the next edit.
  private var lifetime: Lifetime?

  package init() {}

  func value(of model: Value) -> Value {
    guard let text = typed.value else { return model }
    lifetime?.run { [typed] in typed.value = nil }
    return text
  }

  /// - Parameter apply: Gives the edit to the model, and returns what that has afterwards.
  func make(_ edit: Value, apply: () -> Value) {
    // With no view to read it, the typed text would stay.
    let isShown = typed.node.isTracked || typed.node.value != nil
    lifetime.take()?.end()
    if typed.node.value != nil { typed.value = nil }
    guard apply() != edit, isShown else { return }
    lifetime = Lifetime()
    lifetime?.run { [typed] in typed.value = edit }
  }
}
