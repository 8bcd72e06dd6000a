/// One reducer, tied to a store's state.
@MainActor @usableFromInline final class ReducerSlot {
  let origin: Any
  let handles: (any StoreAction) -> Bool
  /// Returns what the reducer has replaced, if anything, for the caller to release.
  let reduce: @MainActor (any StoreAction) -> Any?

  @usableFromInline init(
    origin: Any, handles: @escaping (any StoreAction) -> Bool, reduce: @escaping @MainActor (any StoreAction) -> Any?
  ) {
    self.origin = origin
    self.handles = handles
    self.reduce = reduce
  }
}

/// The middleware and reducers that handle one action.
struct ActionHandlers {
  let middleware: [MiddlewareSlot]
  let reducers: [ReducerSlot]
}

/// A type for which `is` looks at the value, so that its handlers cannot be cached: `Borrow?` is a `Borrow` unless it is
/// `nil`, and an array is a `[Borrow]` if all its elements are.
protocol CastByValue {}

extension Optional: CastByValue {}
extension AnyHashable: CastByValue {}
extension Array: CastByValue {}
extension Set: CastByValue {}
extension Dictionary: CastByValue {}
