/// Never usable. It makes the compiler say what to write in place of `dispatch(action: .reset)`.
@dynamicMemberLookup @dynamicCallable public struct ActionShorthand: StoreAction {
  /// Any member.
  @available(*, unavailable, message: "A store takes actions of any type, so name it, as in `CounterAction.reset`.")
  public static subscript(dynamicMember name: String) -> ActionShorthand { fatalError() }

  /// Any associated values.
  public func dynamicallyCall(withKeywordArguments _: KeyValuePairs<String, Any?>) -> ActionShorthand { self }
}

extension Store {
  /// See ``ActionShorthand``.
  @_disfavoredOverload public func dispatch(action: ActionShorthand) {}
}

extension Dispatcher {
  /// See ``ActionShorthand``.
  @_disfavoredOverload public func dispatch(action: ActionShorthand) {}

  /// See ``ActionShorthand``.
  @_disfavoredOverload public func dispatchAndWait(action: ActionShorthand) async {}
}

extension ReMVVM {
  /// See ``ActionShorthand``.
  @_disfavoredOverload public func dispatch(action: ActionShorthand) {}
}
