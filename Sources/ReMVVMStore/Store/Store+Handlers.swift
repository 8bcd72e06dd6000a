extension Store {
  /// The middleware and reducers that handle one action.
  @usableFromInline final class ActionHandlers {
    @usableFromInline let middleware: [MiddlewareSlot]
    @usableFromInline let reducers: [AnyReducer<State>.Handler]
    @usableFromInline let reducerOrigins: [Any]
    @usableFromInline let isEmpty: Bool

    init(middleware: [MiddlewareSlot], reducers: [AnyReducer<State>.Handler]) {
      self.middleware = middleware
      self.reducers = reducers
      reducerOrigins = reducers.map(\.origin)
      isEmpty = middleware.isEmpty && reducers.isEmpty
    }
  }

  @inlinable func handlers(for action: any StoreAction) -> ActionHandlers {
    handlersByType[ObjectIdentifier(type(of: action))] ?? findHandlers(for: action)
  }

  @usableFromInline func findHandlers(for action: any StoreAction) -> ActionHandlers {
    let handlers = ActionHandlers(
      middleware: middlewareSlots.filter { $0.handles(action) }, reducers: reducers.filter { $0.handles(action) })
    if !(type(of: action) is any CastByValue.Type) {
      handlersByType.insert(handlers, for: ObjectIdentifier(type(of: action)))
    }
    return handlers
  }
}

/// A type for which `is` looks at the value, so that its handlers cannot be cached: `Borrow?` is a `Borrow` unless it is
/// `nil`, and an array is a `[Borrow]` if all its elements are.
private protocol CastByValue {}

extension Optional: CastByValue {}
extension AnyHashable: CastByValue {}
extension Array: CastByValue {}
extension Set: CastByValue {}
extension Dictionary: CastByValue {}
