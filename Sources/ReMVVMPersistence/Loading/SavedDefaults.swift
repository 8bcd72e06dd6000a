import Foundation

/// The examples of all a store's slices, for JSON that a slice holds as text, as an outbox's log does.
@MainActor package struct SavedDefaults {
  private let defaults: Defaults

  package init<State>(of store: Store<State>) {
    let slices = (store.saver as? Saver<State>)?.settings.slices ?? [:]
    defaults = Defaults(initial: 0, examples: slices.sorted { $0.key < $1.key }.flatMap(\.value.examples), job: nil)
  }

  package func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> (Value, lacksFields: Bool) {
    let (value, missing) = try defaults.decode(type, from: json)
    return (value, missing != nil)
  }
}
