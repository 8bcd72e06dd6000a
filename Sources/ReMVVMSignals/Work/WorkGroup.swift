/// What one `dispatchAndWait` waits for: the work that its action started, directly or through the results of other work.
@MainActor package final class WorkGroup {
  package static let current: TaskLocal<WorkGroup?> = TaskLocal(wrappedValue: nil)

  /// `nil` once nobody waits, since long-lived tasks go on inheriting the group.
  private var members: [Scope]? = []

  /// Runs `body`, then waits until every member has ended. If the calling task is cancelled, it stops waiting and the
  /// work goes on.
  package static func awaiting(_ body: () -> Void) async {
    let group = WorkGroup()
    current.withValue(group, operation: body)
    while let member = group.members?.popLast() { await member.waitUntilEnded() }
    group.members = nil
  }

  /// Makes the caller wait until `scope` has ended. Whatever follows from it must be added before the next suspension.
  package func add(_ scope: Scope) {
    members?.append(scope)
  }
}
