/// A part of the state that a ``Persistence`` saves.
///
///     let slices: [String: SavedSlice<AppState>] = ["user": .at(\.user), "favourites": .at(\.favourites)]
///
/// In a database, a slice that is itself `Entities` is kept as a record for each row.
@MainActor public struct SavedSlice<State> {
  struct Context {
    let name: String
    let initial: State
    let examples: [Example]
    let loadsRows: Bool
  }

  var examples: [Example] = []
  var loadsRows: Bool = true
  let make: @MainActor (Context) -> any StateSlice<State>

  /// The value at `keyPath`, which is encoded off the main actor.
  public static func at<Value: Codable & Equatable & Sendable>(_ keyPath: WritableKeyPath<State, Value>) -> SavedSlice {
    SavedSlice { KeyPathSlice(keyPath, in: $0, isSendable: true) }
  }

  /// The value at `keyPath`, which is encoded on the main actor because it cannot leave it.
  public static func at<Value: Codable & Equatable>(_ keyPath: WritableKeyPath<State, Value>) -> SavedSlice {
    SavedSlice { KeyPathSlice(keyPath, in: $0, isSendable: false) }
  }

  /// A list that this process only adds to, as a notification extension does. A database reads none of its rows.
  ///
  ///     SavedSlice<AppState>.adding(to: \.posts)
  ///
  /// The store has only the rows that this process puts there. Each replaces the saved row with its id, or else goes at the
  /// end. Removing or moving one changes nothing that is saved.
  public static func adding<Row: Codable & Equatable>(to keyPath: WritableKeyPath<State, Entities<Row>>) -> SavedSlice {
    var slice = at(keyPath)
    slice.loadsRows = false
    return slice
  }

  /// Gives the defaults for fields that were added to a type which the slice's initial value does not contain.
  ///
  ///     SavedSlice<AppState>.at(\.notes).withDefaults(from: Note(id: 0))
  ///
  /// Wherever a saved value of the example's type lacks a field, it gets the example's. The elements of a collection
  /// need this, and so does an optional that starts as `nil`. Other structs get theirs from the initial state.
  /// The expression is evaluated anew for each such value, so a default such as `UUID()` differs from row to row.
  /// An outbox's saved changes use the examples of every slice, for their own types and for the rows that they hold.
  public func withDefaults<Value: Encodable>(from example: @autoclosure @escaping @MainActor () -> Value) -> SavedSlice
  {
    var slice = self
    slice.examples.append(Example(type: ObjectIdentifier(Value.self), make: example))
    return slice
  }
}
