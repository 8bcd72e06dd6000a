/// Collects the nodes that the closure of an `ObservingNode` reads.
@MainActor final class ReadRecorder {
  /// The recorder of the closure that is running, unless that has called `withoutTracking`.
  static var current: ReadRecorder?

  /// Whether any such closure is running.
  private(set) static var isInsideClosure = false

  private var nodes: [Node] = []
  private var seen: Set<ObjectIdentifier> = []

  static func record<Value>(into nodes: inout [Node], _ read: () -> Value) -> Value {
    let recorder = ReadRecorder()
    let outer = exchange(&current, with: recorder)
    let wasInsideClosure = exchange(&isInsideClosure, with: true)
    let value = read()
    (current, isInsideClosure) = (outer, wasInsideClosure)
    nodes = recorder.nodes
    return value
  }

  func add(_ node: Node) {
    if seen.insert(ObjectIdentifier(node)).inserted { nodes.append(node) }
  }
}

extension Node {
  /// Counts a read for a `CurrentValue(observing:)`, but not for a view.
  @usableFromInline package final func recordReadIfObserved() {
    ReadRecorder.current?.add(self)
  }
}
