import Dispatch

/// A value that any thread may read or replace. `Mutex` needs iOS 18.
///
/// Safe to share: `storage` is used only on `queue`.
package final class Locked<Value: Sendable>: @unchecked Sendable {
  private let queue = DispatchQueue(label: "ReMVVM.Locked")
  private var storage: Value

  package init(_ value: Value) {
    storage = value
  }

  package var value: Value {
    get { queue.sync { storage } }
    set { queue.sync { storage = newValue } }
  }

  package func update<Result>(_ change: (inout Value) -> Result) -> Result {
    queue.sync { change(&storage) }
  }
}
