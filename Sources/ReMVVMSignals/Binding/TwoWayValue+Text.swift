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
  /// The typed text belongs to the property, signal or selected path, so the result may be made anew for each use.
  public func text(
    parse: @escaping (String) -> Value?, format: @escaping (Value) -> String, fileID: StaticString = #fileID,
    line: UInt = #line
  ) -> TwoWayValue<String> {
    makeText(parse: parse, format: format, at: CallSite(fileID, line))
  }

  /// An optional value as text, where blank text stands for `nil`. Any other text has to parse.
  ///
  ///     TwoWayValue(model, \.guests).text(parse: { Int($0) }, format: { "\($0)" })
  ///
  /// In all else it is the same as the form for a value that is not optional.
  public func text<Wrapped>(
    parse: @escaping (String) -> Wrapped?, format: @escaping (Wrapped) -> String, fileID: StaticString = #fileID,
    line: UInt = #line
  ) -> TwoWayValue<String> where Value == Wrapped? {
    makeText(
      parse: { $0.allSatisfy(\.isWhitespace) ? .some(nil) : parse($0).map(Optional.some) },
      format: { $0.map(format) ?? "" }, at: CallSite(fileID, line))
  }

  private func makeText(parse: @escaping (String) -> Value?, format: @escaping (Value) -> String, at site: CallSite)
    -> TwoWayValue<String>
  {
    let lifetime = Lifetime()
    let typing = Typing<Value>.shared(for: model.node, at: site, joiningFor: lifetime)
    let shown = combineLatest(model, typing.changes).map { value, _ in
      typing.text?.shown(over: value, parse: parse) ?? (text: format(value), isValid: true)
    }
    let text = TwoWayValue<String>(shown.select { $0.text }) { [self] text in
      let parsed = parse(text)
      let entry = TypedText(text, parsed: parsed)
      typing.text = entry
      if let parsed { value = parsed }
      entry.modelValue = .some(parsed ?? model.untrackedValue)
      // After the model, so that no subscriber sees the new text beside the old value.
      typing.changes.value = ()
    }
    // A change that is undone later must replace the typed text even if nobody reads it in between.
    let following = lifetime.child()
    shown.subscribe(in: following) { _ in }
    text.parsing = TextParsing(
      lifetime, following: following, isValid: shown.select { $0.isValid }, discard: typing.discard)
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

@MainActor final class TextParsing {
  let isValid: CurrentValue<Bool>
  let discardTypedText: @MainActor () -> Void
  private let lifetime: Lifetime
  private let following: Scope

  init(_ lifetime: Lifetime, following: Lifetime, isValid: CurrentValue<Bool>, discard: @escaping @MainActor () -> Void)
  {
    self.lifetime = lifetime
    self.following = following.scope
    self.isValid = isValid
    discardTypedText = discard
  }

  deinit {
    // At once: a field that has gone must not read its model again, as at an index that may be gone too.
    following.tree.clock.nowOrLater(following.end)
  }
}
