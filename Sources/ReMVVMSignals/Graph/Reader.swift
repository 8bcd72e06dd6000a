/// Who is reading current values. A closure sets it for as long as it runs, and puts the old one back.
@MainActor struct Reader {
  /// Collects the nodes that the closure of an `ObservingNode` reads, unless that has called `withoutTracking`.
  var recorder: NodeList?
  /// While any such closure runs: whether a view, or another tracker that is not an `ObservingNode`, encloses it.
  var isInsideView: Bool?
  /// Inside `withoutTracking`: a proxy that equals one which the hidden tracker has recorded. See `isReadHidden`.
  var duplicate: ObservationProxy?

  var isInsideClosure: Bool { isInsideView != nil }

  func read<Value>(_ body: () -> Value) -> Value {
    let outer = exchange(&Graph.reader, with: self)
    defer { Graph.reader = outer }
    return body()
  }
}

/// Runs `body` so that its reads of current values do not count for the view, or other tracker, that is running.
///
/// A tracker that `body` starts works as usual. Observation has no way to hide reads of `@Observable` properties.
@MainActor @usableFromInline package func withoutTracking<Value>(_ body: () -> Value) -> Value {
  let duplicate = ObservationProxy.accessTemporary()?.makeDuplicate() ?? Graph.reader.duplicate
  return Reader(isInsideView: Graph.reader.isInsideView, duplicate: duplicate).read(body)
}
