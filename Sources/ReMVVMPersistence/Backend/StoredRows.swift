import Foundation

/// The records of a slice, which are read only when they are asked for. It gets one call at a time, from any thread.
package protocol StoredRows: Sendable {
  /// Whether it has more than one batch.
  var isLong: Bool { get throws }

  /// Returns a function that gives the next rows, in order, and at last `nil`.
  func reader(batchSize: Int) -> () throws -> StoredSlice?

  /// How it differs from an earlier revision, or `nil` if that is no longer known.
  func patches(since revision: Int64) throws -> [RowPatch]?
}

/// Between two rows that are as they were, there are now just these.
package struct RowPatch {
  /// `nil` at an end of the list.
  package let before: Data?
  package let rows: StoredSlice
  package let after: Data?

  package init(before: Data?, rows: StoredSlice, after: Data?) {
    self.before = before
    self.rows = rows
    self.after = after
  }
}

/// How many rows are coded at once. A few hundred share the cost of a coder, and stay in the processor's cache.
package let rowBatchSize: Int = 500

extension StoredRows {
  package func readAll() throws -> StoredSlice {
    try reader(batchSize: .max)() ?? StoredSlice(values: .empty, keys: .empty)
  }

  /// Transforms each batch, and gives the results in order. With `usesAllCores`, other threads call `transform` too.
  func mapBatches<Output>(usesAllCores: Bool, _ transform: @escaping (StoredSlice) throws -> Output) throws -> [Output]
  {
    let work = BatchWork(next: reader(batchSize: rowBatchSize), transform: transform)
    let helpers = DispatchGroup()
    for _ in 1..<(try usesAllCores && isLong ? ProcessInfo.processInfo.activeProcessorCount : 1) {
      helpers.enter()
      Thread.detachWithDeepStack {
        work.run()
        helpers.leave()
      }
    }
    work.run()
    helpers.wait()
    return try work.takeResults()
  }
}

/// Safe to share: the lock guards its state and `next`, and the caller of `mapBatches` vouches for `transform`.
private final class BatchWork<Output>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private let next: () throws -> StoredSlice?
  private let transform: (StoredSlice) throws -> Output
  private var results: [Output?] = []
  private var failure: (any Error)?

  init(next: @escaping () throws -> StoredSlice?, transform: @escaping (StoredSlice) throws -> Output) {
    self.next = next
    self.transform = transform
  }

  func run() {
    do {
      while let (index, batch) = try lock.withLock(takeBatch) {
        let result = try transform(batch)
        lock.withLock { results[index] = result }
      }
    } catch {
      lock.withLock { failure = failure ?? error }
    }
  }

  func takeResults() throws -> [Output] {
    if let failure { throw failure }
    return exchange(&results, with: []).compactMap(\.self)
  }

  private func takeBatch() throws -> (Int, StoredSlice)? {
    guard failure == nil, let batch = try next() else { return nil }
    results.append(nil)
    return (results.count - 1, batch)
  }
}
