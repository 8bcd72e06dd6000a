/// Tells the running task from all others that exist now, and is `nil` outside any. It equals the task's `hashValue`.
var currentTaskID: Int? {
  // Safe: the handle is not kept.
  withUnsafeCurrentTask { $0?.hashValue }
}
