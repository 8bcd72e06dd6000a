/// The id of the traced action that led to the code which is running: directly, through a queue, or through a task.
@MainActor @usableFromInline package enum ActionCause {
  private static let storage: TaskLocal<Int?> = TaskLocal(wrappedValue: nil)
  private static var lastID: Int = 0

  /// An app that never traces skips the task-local look-up.
  @usableFromInline package static var current: Int? { lastID == 0 ? nil : storage.wrappedValue }

  /// An id that no other action in the process has.
  package static func makeID() -> Int {
    lastID += 1
    return lastID
  }

  @inlinable package static func with<Value>(_ cause: Int?, _ body: @MainActor () -> Value) -> Value {
    if cause == current { body() } else { bind(cause, body) }
  }

  @usableFromInline static func bind<Value>(_ cause: Int?, _ body: @MainActor () -> Value) -> Value {
    storage.withValue(cause) { body() }
  }
}
