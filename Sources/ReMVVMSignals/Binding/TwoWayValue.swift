import Observation

/// A value that a control both shows and edits, while the model decides what it is.
///
///     let name = TwoWayValue(store.select(\.name)) { dispatcher.dispatch(action: Rename(to: $0)) }
///     name.value = "Ada"
///
/// The model may accept an edit, rewrite it or reject it. Either way the control ends up showing the model's value.
@MainActor public final class TwoWayValue<Value: Equatable>: Observable {
  let model: CurrentValue<Value>
  private let edit: @MainActor (Value) -> Void
  /// Set after an edit that the model did not take as it was. The model may not have changed, and then it notifies nobody.
  private let corrections: ValueSignal<Void> = ValueSignal(())
  /// Set if this is the text of another value.
  var parsing: TextParsing?
  /// Shared by values that a view makes anew for one field.
  package lazy var rejectedEdit: RejectedEdit<Value> = RejectedEdit()

  /// Shows `model`, and gives each edit to `edit`, which should apply it before returning.
  public init(_ model: some CurrentValueProtocol<Value>, edit: @escaping @MainActor (Value) -> Void) {
    self.model = model.readOnly
    self.edit = edit
  }

  /// Shows `signal`, and assigns each edit to it.
  public convenience init(_ signal: ValueSignal<Value>) {
    self.init(signal) { signal.value = $0 }
  }

  /// Shows a property of an `@Observable` model, and assigns each edit to it.
  ///
  ///     TwoWayValue(model, \.name).bind(to: nameField, in: lifetime)
  ///
  /// The model is held weakly, so it may store the result. Once it is deallocated, the value last read stays.
  public convenience init<Model: AnyObject & Observable>(
    _ model: Model, _ property: ReferenceWritableKeyPath<Model, Value>
  ) {
    self.init(CurrentValue(model, property)) { [weak model] in model?[keyPath: property] = $0 }
  }

  /// The model's value. Setting it makes an edit, unless it is equal, and the outcome can be read back at once.
  ///
  /// It takes part in Observation. Readers are also invalidated by a rejected edit, so that a field drops its text.
  public var value: Value {
    get {
      _ = corrections.value
      return model.value
    }
    set {
      guard !isUnchanged(model.untrackedValue, newValue) else { return }
      edit(newValue)
      if !isUnchanged(model.untrackedValue, newValue) { corrections.value = () }
    }
  }

  /// What a SwiftUI binding reads and writes. It is `value`, except while a text field is made to drop an edit.
  package var boundValue: Value {
    get { Value.self == String.self ? rejectedEdit.value(of: value) : value }
    set {
      guard Value.self == String.self else {
        value = newValue
        return
      }
      rejectedEdit.make(newValue) {
        value = newValue
        return model.untrackedValue
      }
    }
  }

  /// Connects a control until `lifetime` ends.
  ///
  /// - Parameters:
  ///   - edits: What the user has entered. An echo of what was shown is ignored, and so is anything delivered during
  ///     `show`. Mute a control that reports other steps of being set, since those may be queued until after `show`.
  ///   - lifetime: Keeps the connection, and this value.
  ///   - show: Called at once, and then whenever the control differs from the model, as it does after a rejected edit.
  ///     It is never given what the control already shows, so the cursor stays where it is.
  public func bind(
    edits: some SignalProtocol<Value, Never>, in lifetime: Lifetime, show: @escaping @MainActor (Value) -> Void
  ) {
    let scope = lifetime.scope
    var shown: Value?
    var isShowing = false
    let trampoline = ReentrancyQueue()
    @MainActor func catchUp() {
      // A delivery may be older than the model, and would undo what was typed since.
      let latest = model.untrackedValue
      // An equal value is kept too. It shares storage with the model, which makes the next comparison fast.
      let previous = exchange(&shown, with: latest)
      guard !isUnchanged(previous, .some(latest)), !scope.isEnded else { return }
      isShowing = true
      show(latest)
      isShowing = false
    }
    model.subscribe(in: lifetime) { _ in trampoline.run(catchUp) }
    edits.subscribe(in: lifetime) { [self] entered in
      let previous = shown
      guard !isShowing, !isUnchanged(previous, .some(entered)) else { return }
      shown = entered
      value = entered
      trampoline.run(catchUp)
    }
  }
}
