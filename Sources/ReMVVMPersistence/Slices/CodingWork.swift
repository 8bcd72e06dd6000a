/// The encoding or decoding of a slice, which stays off the main actor if the slice's type is `Sendable`.
///
/// `@unchecked Sendable` is safe because a job's thread looks into the closure's values and its result only then. That
/// was checked in `SavedSlice`, and is erased here.
struct CodingWork<Result>: @unchecked Sendable {
  let isSendable: Bool
  let body: () throws -> Result

  func perform(in job: StorageJob) throws -> Result {
    isSendable ? try body() : try job.onMain { try body() }
  }
}
