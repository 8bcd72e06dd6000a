import Dispatch

/// A value that any thread may read or replace. `Mutex` needs iOS 18.
///
/// Safe to share: `storage` is used only on `queue`.
package final class Locked<Value: Sendable>: @unchecked Sendable {
  private let queue: DispatchQueue = DispatchQueue(label: "ReMVVM.Locked")
  private var storage: Value

  package init(_ value: Value) {
    storage = value
  }

  package var value: Value { update { $0 } }

  package func update<Result>(_ change: (inout Value) -> Result) -> Result {
    queue.sync { change(&storage) }
  }
}
