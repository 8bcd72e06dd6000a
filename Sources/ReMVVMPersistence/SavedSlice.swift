import Foundation

/// A part of the state that a ``Persistence`` saves.
///
///     slices: ["user": .at(\.user), "favourites": .at(\.favourites)]
@MainActor public struct SavedSlice<State> {
  let restore: @MainActor (inout State, borrowing SavedValues, _ name: String) throws -> Void
  /// Returns the value in a state, and a function that returns it for each later state in which it differs.
  let follow: @MainActor (State) -> (first: PendingSlice, next: @MainActor (State) -> PendingSlice?)

  /// The value at `keyPath`, which is encoded off the main actor.
  public static func at<Value: Codable & Equatable & Sendable>(_ keyPath: WritableKeyPath<State, Value>) -> SavedSlice {
    SavedSlice(keyPath) { value in PendingSlice { queue in try await queue.run { try JSON.encode(value) } } }
  }

  /// The value at `keyPath`, which is encoded on the main actor because it cannot leave it.
  public static func at<Value: Codable & Equatable>(_ keyPath: WritableKeyPath<State, Value>) -> SavedSlice {
    SavedSlice(keyPath) { value in PendingSlice { _ in try JSON.encode(value) } }
  }

  private init<Value: Decodable & Equatable>(
    _ keyPath: WritableKeyPath<State, Value>, pending: @escaping @MainActor (Value) -> PendingSlice
  ) {
    restore = { state, values, name in
      if let value = try values.value(name, as: Value.self) { state[keyPath: keyPath] = value }
    }
    follow = { first in
      var last = first[keyPath: keyPath]
      @MainActor func next(in state: State) -> PendingSlice? {
        // An equal value is kept too. It shares storage with the state, which makes the next `==` fast.
        let new = state[keyPath: keyPath]
        let old = exchange(&last, with: new)
        return new == old ? nil : pending(new)
      }
      return (pending(last), next)
    }
  }
}
