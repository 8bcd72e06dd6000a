extension SignalProtocol where Failure == Never {
  /// Assigns each value to a property until `lifetime` ends. The object is held weakly.
  ///
  ///     viewModel.canSubmit.bind(to: button, \.isEnabled, in: lifetime)
  public func bind<Object: AnyObject>(
    to object: Object, _ property: ReferenceWritableKeyPath<Object, Value>, in lifetime: Lifetime
  ) {
    let binding = lifetime.child()
    subscribe(in: binding) { [weak object] value in
      if let object { object[keyPath: property] = value } else { binding.end() }
    }
  }

  /// Assigns each value to an optional property, such as a label's text. The object is held weakly.
  public func bind<Object: AnyObject>(
    to object: Object, _ property: ReferenceWritableKeyPath<Object, Value?>, in lifetime: Lifetime
  ) {
    map(Optional.some).bind(to: object, property, in: lifetime)
  }

  /// Sends each value to `target` until `lifetime` ends.
  public func bind(
    to target: PushSignal<Value>, in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    subscribe(in: lifetime) { value in CallChain.pass { target.send(value, fileID: fileID, line: line) } }
  }

  /// Sends each value to `target` as an event, until `lifetime` ends.
  public func bind(
    to target: EventSignal<Value>, in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    subscribe(in: lifetime) { value in CallChain.pass { target.send(value, fileID: fileID, line: line) } }
  }

  /// Assigns each value to `target` until `lifetime` ends.
  public func bind(to target: ValueSignal<Value>, in lifetime: Lifetime) {
    subscribe(in: lifetime) { target.value = $0 }
  }
}

extension SignalProtocol where Failure == any Error {
  /// A pull signal can fail, so it cannot be bound without a plan for that.
  @available(*, unavailable, message: "This signal can fail. Handle that first, with `catch` or `results()`.")
  public func bind<Object: AnyObject, Property>(
    to object: Object, _ property: ReferenceWritableKeyPath<Object, Property>, in lifetime: Lifetime
  ) {}

  /// A pull signal can fail, so it cannot be bound without a plan for that.
  @available(*, unavailable, message: "This signal can fail. Handle that first, with `catch` or `results()`.")
  public func bind(to target: AnyObject, in lifetime: Lifetime) {}
}
