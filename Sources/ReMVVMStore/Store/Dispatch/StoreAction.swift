/// Something that happened, or that is asked for. Its type decides which middleware and reducers see it.
///
/// An action need not be `Equatable`, and has to be `Sendable` only to go through ``Dispatcher/sender``.
public protocol StoreAction {}

/// Any action. The compiler prints this name, which says what to write, when it cannot resolve `dispatch(action: .reset)`.
public typealias `a StoreAction with its type, such as Counter.reset` = any StoreAction

extension StoreAction {
  /// The same as `self as? Action`, without the cost of a cast where that is its very type.
  @inlinable @inline(__always) func cast<Action>(to _: Action.Type) -> Action? {
    guard Self.self == Action.self else { return self as? Action }
    // Safe: the types are the same.
    return .some(unsafeBitCast(self, to: Action.self))
  }
}
