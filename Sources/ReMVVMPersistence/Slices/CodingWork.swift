/// The encoding or decoding of a slice, which leaves the main actor if the slice's type is `Sendable`.
///
/// `@unchecked Sendable` is safe because it leaves only then, and its closure and its result hold nothing but values of
/// that type, a coder and defaults that are `Sendable` too. That was checked in `SavedSlice`, and is erased here.
struct CodingWork<Result>: @unchecked Sendable {
  private struct Outcome: @unchecked Sendable {
    let result: Result
  }

  let isSendable: Bool
  let perform: () throws -> Result

  @MainActor func performInBackground() async throws -> Result {
    isSendable ? try await inBackground { Outcome(result: try perform()) }.result : try perform()
  }
}

extension CodingWork where Result: Sendable {
  /// Returns the work as a closure for any thread. Work that cannot leave the main actor is done now.
  @MainActor func movable() throws -> @Sendable () throws -> Result {
    if isSendable { return { try perform() } }
    let result = try perform()
    return { result }
  }
}

// The closures are made here, outside the main actor, so that they are not bound to it.
extension SliceCoder {
  func encoding(base: Value?, change: Value?, since stored: Value?, as name: String, isSendable: Bool)
    -> CodingWork<SliceWrite>
  {
    CodingWork(isSendable: isSendable) {
      do {
        return SliceWrite(
          base: try base.map { try encode($0, replacing: nil, as: name) },
          change: try change.map { try encode($0, replacing: stored, as: name) })
      } catch let error where !(error is PersistenceFailure) {
        throw PersistenceFailure(.encoding, "\"\(name)\" cannot be encoded", because: error)
      }
    }
  }

  func decoding(_ slice: LoadedSlice, defaults: Defaults, replacing stored: Value?, isSendable: Bool)
    -> CodingWork<DecodedSlice>
  {
    CodingWork(isSendable: isSendable) {
      do {
        let (value, needsRewrite) = try decode(slice.stored, defaults: defaults, replacing: stored)
        return DecodedSlice(value: value, needsRewrite: needsRewrite || slice.origin != .storage)
      } catch {
        throw slice.failure(error, Value.self)
      }
    }
  }
}
