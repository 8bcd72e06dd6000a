import Foundation

/// A registered slice, as a part of one store's state in one storage.
@MainActor protocol StateSlice<State>: AnyObject {
  associatedtype State

  var name: String { get }
  /// Whether it must be written even if the app does not change it.
  var isOutdated: Bool { get }
  /// Whether it is an array, a set or `Entities`.
  var isList: Bool { get }

  func defaults(in job: StorageJob) -> Defaults

  func copy(from source: State, to state: inout State)
  /// Gives it its initial value.
  func reset(in state: inout State)
  /// It is quick, says yes when in doubt, and never asks the `==` of the app's types.
  func mayDiffer(_ old: State, _ new: State) -> Bool
  func isUnchanged(_ old: State, _ new: State) -> Bool

  /// Call when the storage lacks it, so that all of it is written.
  func didLose()

  /// - Parameter base: A state that has the slice as the storage has it.
  func encoding(_ state: State, since base: State, keepsRows: Bool, in job: StorageJob) -> CodingWork<EncodedSlice>
  func decoding(_ slice: LoadedSlice, replacing base: State, with decoder: SliceDecoder) -> CodingWork<DecodedSlice>

  /// Puts what another writer has stored into `base`, and merges it into `state`. Returns `false` if it cannot be merged.
  func merge(_ theirs: DecodedSlice, base: inout State, state: inout State) -> Bool

  /// Call once the storage is known to have the slice as `coder` has encoded or decoded it.
  func adopt(_ coder: any SliceCoder)
}

/// `@unchecked Sendable` is safe here and below as it is for `CodingWork`, whose results these are.
struct EncodedSlice: @unchecked Sendable {
  /// `nil` if there is nothing to write.
  let content: SliceContent?
  let coder: any SliceCoder
}

struct DecodedSlice: @unchecked Sendable {
  let value: Any
  let coder: any SliceCoder
  /// Why rows had to be left out, if any were.
  let damage: PersistenceFailure?
  let notice: PersistenceFailure?
}

@MainActor final class KeyPathSlice<State, Value: Codable & Equatable>: StateSlice {
  let name: String

  private let keyPath: WritableKeyPath<State, Value>
  private let initial: Value
  private let examples: [Example]
  private let isSendable: Bool
  private let newCoder: any SliceCoder<Value>
  private var coder: any SliceCoder<Value>

  init(_ keyPath: WritableKeyPath<State, Value>, in context: SavedSlice<State>.Context, isSendable: Bool) {
    name = context.name
    self.keyPath = keyPath
    initial = context.initial[keyPath: keyPath]
    examples = context.examples
    self.isSendable = isSendable
    newCoder =
      (Value.self as? any RowList.Type)?.coder(loadsRows: context.loadsRows) as? any SliceCoder<Value> ?? ValueCoder()
    coder = newCoder
  }

  var isOutdated: Bool { coder.isOutdated }

  var isList: Bool { Value.self is any (Collection & ExpressibleByArrayLiteral).Type }

  func defaults(in job: StorageJob) -> Defaults { Defaults(initial: initial, examples: examples, job: job) }

  func copy(from source: State, to state: inout State) {
    state[keyPath: keyPath] = source[keyPath: keyPath]
  }

  func reset(in state: inout State) {
    state[keyPath: keyPath] = initial
  }

  func mayDiffer(_ old: State, _ new: State) -> Bool {
    !StoredValues.areSameAtAGlance(old[keyPath: keyPath], new[keyPath: keyPath])
  }

  func isUnchanged(_ old: State, _ new: State) -> Bool {
    StoredValues.areSame(old[keyPath: keyPath], new[keyPath: keyPath])
  }

  func didLose() {
    coder = newCoder
  }

  func encoding(_ state: State, since base: State, keepsRows: Bool, in job: StorageJob) -> CodingWork<EncodedSlice> {
    let context = EncodingContext(name: name, keepsRows: keepsRows, isSendable: isSendable, job: job)
    return coder.encoding(state[keyPath: keyPath], replacing: base[keyPath: keyPath], in: context)
  }

  func decoding(_ slice: LoadedSlice, replacing base: State, with decoder: SliceDecoder) -> CodingWork<DecodedSlice> {
    coder.decoding(slice, replacing: base[keyPath: keyPath], with: decoder, isSendable: isSendable)
  }

  func merge(_ theirs: DecodedSlice, base: inout State, state: inout State) -> Bool {
    guard let value = theirs.value as? Value else { return true }
    let merged =
      mayDiffer(base, state) ? coder.merge(state[keyPath: keyPath], with: value, since: base[keyPath: keyPath]) : value
    base[keyPath: keyPath] = value
    if let merged { state[keyPath: keyPath] = merged }
    return merged != nil
  }

  func adopt(_ coder: any SliceCoder) {
    self.coder = coder as? any SliceCoder<Value> ?? newCoder
  }
}

// The closures are made here, outside the main actor, so that they are not bound to it.
extension SliceCoder {
  fileprivate func encoding(_ new: Value, replacing old: Value, in context: EncodingContext) -> CodingWork<EncodedSlice>
  {
    CodingWork(isSendable: context.isSendable) {
      var coder = self
      do {
        let content = try coder.encode(new, replacing: old, in: context)
        return EncodedSlice(content: content, coder: coder)
      } catch let error where !(error is PersistenceFailure) {
        throw PersistenceFailure(.encoding, "\"\(context.name)\" cannot be encoded", because: error)
      }
    }
  }

  fileprivate func decoding(_ slice: LoadedSlice, replacing old: Value, with decoder: SliceDecoder, isSendable: Bool)
    -> CodingWork<DecodedSlice>
  {
    CodingWork(isSendable: isSendable) {
      var coder = self
      var decoder = decoder
      decoder.isSendable = isSendable
      do {
        let value = try coder.decode(slice, replacing: old, with: &decoder)
        let damage = decoder.firstDamage.map { slice.failure($0, Value.self).rowsLeftOut(decoder.damageCount) }
        return DecodedSlice(value: value, coder: coder, damage: damage, notice: decoder.notice(about: slice.name))
      } catch let error where !(error is StorageJob.Killed) {
        throw slice.failure(error, Value.self)
      }
    }
  }
}
