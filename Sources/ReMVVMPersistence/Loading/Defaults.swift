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
  /// `nil` on the main actor.
  let job: StorageJob?

  var withoutInitial: Defaults { Defaults(initial: 0, examples: examples, job: job) }

  /// Decodes `json`, with defaults for the fields that it lacks.
  ///
  /// - Returns: The value, and the error that there would have been without defaults.
  func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> (value: Value, missing: DecodingError?) {
    let pass = DefaultsPass(examples: examples, job: job)
    let sources = Swift.type(of: initial) == type ? [DefaultSource(whole: initial)] : []
    let value = try JSON.read(json) { try DefaultsDecoder(base: $0, sources: sources, pass: pass).decode(type) }
    return (value, pass.firstError)
  }
}

/// What one decoding has learnt, and the examples that it has yet to use.
final class DefaultsPass {
  /// Safe to send: an example is new, and is looked into only where its type is being decoded.
  private struct Supply: @unchecked Sendable {
    var examples: [any Encodable] = []
    var batchSize: Int = 1
  }

  private(set) var firstError: DecodingError?
  /// The types that have lacked a field. Failing to decode one again would cost more than the rest of the work.
  private var incompleteTypes: [ObjectIdentifier] = []
  private var supplies: [ObjectIdentifier: Supply] = [:]
  private let examples: [Example]
  private let job: StorageJob?

  init(examples: [Example], job: StorageJob?) {
    self.examples = examples
    self.job = job
  }

  func isIncomplete(_ type: Any.Type) -> Bool { incompleteTypes.contains(ObjectIdentifier(type)) }

  func note(_ error: DecodingError, in type: Any.Type) {
    firstError = firstError ?? error
    incompleteTypes.append(ObjectIdentifier(type))
  }

  /// A new one each time, so that no two rows share a default such as `UUID()`.
  func example(of type: Any.Type) throws -> DefaultSource? {
    let id = ObjectIdentifier(type)
    if let example = supplies[id]?.examples.popLast() { return DefaultSource(whole: example) }
    guard let make = examples.last(where: { $0.type == id })?.make else { return nil }
    // Examples are made on the main actor, in batches that are short enough not to stall it.
    let count = supplies[id]?.batchSize ?? 1
    let refill: @MainActor () -> Supply = {
      Supply(examples: (0..<count).map { _ in make() }.reversed(), batchSize: rowBatchSize)
    }
    supplies[id] = try job?.onMain(refill) ?? MainActor.assumeIsolated(refill)
    return try example(of: type)
  }
}
