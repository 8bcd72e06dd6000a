extension TwoWayValue {
  /// This value as text for a field to edit. What the user has typed stays as it is, so `1.` and `1.0` lead to `1.05`.
  ///
  ///     TwoWayValue(model, \.amount).text(parse: { Double($0) }, format: { "\($0)" })
  ///
  /// - Text that parses is given to the model. If the model rewrites or rejects it, the model's value is shown instead.
  ///   To leave such text alone, as when `1` is on its way to `15`, return `nil` from `parse`.
  /// - Text that does not parse leaves the model as it was, and makes ``isValid`` false.
  /// - When something else changes the model, its new value replaces the text.
  ///
  /// The result holds the typed text, so make it once and keep it. Do not make it in a view's `body`.
  public func text(parse: @escaping (String) -> Value?, format: @escaping (Value) -> String) -> TwoWayValue<String> {
    makeText(parse: parse, format: format)
  }

  /// An optional value as text, where blank text stands for `nil`. Any other text has to parse.
  ///
  ///     TwoWayValue(model, \.guests).text(parse: { Int($0) }, format: { "\($0)" })
  ///
  /// In all else it is the same as the form for a value that is not optional.
  public func text<Wrapped>(
    parse: @escaping (String) -> Wrapped?, format: @escaping (Wrapped) -> String
  ) -> TwoWayValue<String> where Value == Wrapped? {
    makeText(
      parse: { $0.allSatisfy(\.isWhitespace) ? .some(nil) : parse($0).map(Optional.some) },
      format: { $0.map(format) ?? "" })
  }

  private func makeText(parse: @escaping (String) -> Value?, format: @escaping (Value) -> String) -> TwoWayValue<String>
  {
    var typed: TypedText<Value>?
    // It is set after the model, so that no subscriber sees the new text beside the old value.
    let typing = ValueSignal(())
    let shown = combineLatest(model, typing).map { value, _ in
      typed?.shown(over: value) ?? (text: format(value), isValid: true)
    }
    let text = TwoWayValue<String>(shown.select { $0.text }) { [self] text in
      let parsed = parse(text)
      let entry = TypedText<Value>(text, isValid: parsed != nil)
      typed = entry
      if let parsed { value = parsed }
      entry.modelValue = .some(parsed ?? model.untrackedValue)
      typing.value = ()
    }
    let parsing = TextParsing(isValid: shown.select { $0.isValid }) {
      typed = nil
      typing.value = ()
    }
    // A change that is undone later must replace the typed text even if nobody reads it in between.
    shown.subscribe(in: parsing.lifetime) { _ in }
    text.parsing = parsing
    return text
  }
}

extension TwoWayValue where Value == String {
  /// Whether the text parses. It takes part in Observation, and is always `true` unless `text(parse:format:)` made this.
  public var isValid: Bool { parsing?.isValid.value ?? true }

  /// Replaces what was typed, valid or not, with the model's formatted value. Call it when editing ends, or on a reset.
  public func reformat() {
    parsing?.discardTypedText()
  }
}

@MainActor struct TextParsing {
  let lifetime: Lifetime = Lifetime()
  let isValid: CurrentValue<Bool>
  let discardTypedText: @MainActor () -> Void
}

/// What the user typed last. It is shown until the model is first seen to hold another value.
@MainActor private final class TypedText<Value: Equatable> {
  private let text: String
  private let isValid: Bool
  /// What the model should hold. It is `nil` while the edit is being made, so that no step of that replaces the text.
  var modelValue: Value?
  private var isOutdated: Bool = false

  init(_ text: String, isValid: Bool) {
    self.text = text
    self.isValid = isValid
  }

  func shown(over value: Value) -> (text: String, isValid: Bool)? {
    // A NaN equals nothing, not even itself.
    if let modelValue, modelValue != value, modelValue == modelValue || value == value { isOutdated = true }
    return isOutdated ? nil : (text, isValid)
  }
}
