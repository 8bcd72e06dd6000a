/// One reducer, tied to a store's state. See `AnyReducer.Handler`.
struct ReducerSlot {
  let origin: Any
  var handles: (any StoreAction) -> Bool = { _ in true }
  let reduce: ActionPipeline.ReducerCall
}

/// The middleware and reducers that handle one action.
final class ActionHandlers {
  let middleware: [MiddlewareSlot]
  let reducers: [ReducerSlot]
  /// Whether there is no reducer, and no middleware but that for every action.
  let isUnclaimed: Bool
  /// Whether they must be looked up again, as after reducers have been added to the store.
  var isOutdated: Bool = false

  @MainActor init(middleware: [MiddlewareSlot], reducers: [ReducerSlot]) {
    self.middleware = middleware
    self.reducers = reducers
    isUnclaimed = reducers.isEmpty && middleware.allSatisfy { $0.handles(UnknownAction()) }
  }
}

/// No app can name it, so what handles it handles everything.
private struct UnknownAction: StoreAction {}

/// A type for which `is` looks at the value, so that its handlers cannot be cached: `Borrow?` is a `Borrow` unless it is
/// `nil`, and an array is a `[Borrow]` if all its elements are.
protocol CastByValue {}

extension Optional: CastByValue {}
extension AnyHashable: CastByValue {}
extension Array: CastByValue {}
extension Set: CastByValue {}
extension Dictionary: CastByValue {}
