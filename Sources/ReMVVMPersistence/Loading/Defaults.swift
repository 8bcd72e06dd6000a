import Foundation

/// What `SavedSlice.withDefaults(from:)` was given.
struct Example: Sendable {
  let type: ObjectIdentifier
  let make: @MainActor () -> any Encodable
}

/// The values for fields that were added to a slice's types after it was saved.
///
/// Swift does not let a decoder see the default in a property's declaration. So defaults are read from whole values: the
/// slice's initial value, and the examples that the app gives for types that it lacks, such as a list's rows.
struct Defaults {
  let initial: any Encodable
  let examples: [Example]
  let job: StorageJob

  /// Decodes `json`, with defaults for the fields that it lacks.
  ///
  /// - Returns: The value, and the error that there would have been without defaults.
  func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> (value: Value, missing: DecodingError?) {
    do {
      return (try JSON.decode(type, from: json), nil)
    } catch DecodingError.keyNotFound(let key, let context) {
      let examples = Dictionary(examples.map { ($0.type, ExampleSupply(of: $0, job: job)) }) { $1 }
      let source = Swift.type(of: initial) == type ? try? DefaultsDecoder.Source(json: JSON.encode(initial)) : nil
      let value = try JSON.read(json) {
        try DefaultsDecoder(base: $0, sources: source.map { [$0] } ?? [], examples: examples).decode(type)
      }
      return (value, .keyNotFound(key, context))
    }
  }
}

/// Gives the JSON of a new example each time, so that no two rows share a default such as `UUID()`.
final class ExampleSupply {
  private let example: Example
  private let job: StorageJob
  private var ready: ArraySlice<Data> = []
  private var batchSize: Int = 1

  init(of example: Example, job: StorageJob) {
    self.example = example
    self.job = job
  }

  func next() throws -> Data {
    if ready.isEmpty {
      // Examples are made on the main actor, in batches that are short enough not to stall it.
      ready = try job.onMain { [example, batchSize] in try (0..<batchSize).map { _ in try JSON.encode(example.make()) }
      }[...]
      batchSize = min(2 * batchSize, 256)
    }
    return ready.removeFirst()
  }
}
