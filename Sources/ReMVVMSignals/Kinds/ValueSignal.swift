/// A value that you set and others follow: a text field's text, a view model's state.
///
///     let name = ValueSignal("")
///     name.subscribe(in: lifetime) { label.text = $0 }  // called at once
///     name.value = "Ada"
///
/// Every assignment notifies, even of an equal value. It takes part in Observation.
@MainActor public final class ValueSignal<Value>: CurrentValueProtocol {
  @usableFromInline let node: SourceNode<Value>
  /// Whether other nodes may be attached to this one.
  private var wasShared: Bool = false

  /// Makes a signal that holds `value`.
  @inlinable public init(_ value: Value) {
    node = SourceNode(value)
  }

  deinit {
    if wasShared { node.freezeLater() }
  }

  /// The value now. A new one can be read back at once, even if its delivery has to wait its turn.
  @inlinable public var value: Value {
    get {
      node.track()
      return node.value
    }
    set { node.set(newValue) }
  }

  /// The same value, with no way to set it.
  public var readOnly: CurrentValue<Value> {
    wasShared = true
    return CurrentValue(node)
  }
}
