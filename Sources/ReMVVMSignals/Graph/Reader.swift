/// Who is reading current values. A closure sets it for as long as it runs, and puts the old one back.
@MainActor struct Reader {
  /// The innermost closure of a `DerivedNode` that is running.
  var closure: ClosureReads?
  /// Whether a view, or another tracker that is not such a closure, may enclose that. Finding out takes time.
  var isInsideView: Bool = true
  /// Inside `withoutTracking`: a proxy that equals one which the hidden tracker has recorded. See `isReadHidden`.
  var duplicate: ObservationProxy?
  /// Whether `withoutTracking` is the innermost of the two.
  var isUntracked: Bool = false

  /// The closure that a read counts for.
  var recorder: ClosureReads? { isUntracked ? nil : closure }

  func read<Value>(_ body: () -> Value) -> Value {
    let outer = exchange(&Graph.reader, with: self)
    defer { Graph.reader = outer }
    return body()
  }
}

/// Runs `body` so that its reads of current values do not count for the view, or other tracker, that is running.
///
/// A tracker that `body` starts works as usual. Observation has no way to hide reads of `@Observable` properties.
@MainActor package func withoutTracking<Value>(_ body: () -> Value) -> Value {
  var reader = Graph.reader
  reader.duplicate = ObservationProxy.accessTemporary()?.makeDuplicate() ?? reader.duplicate
  reader.isUntracked = true
  return reader.read(body)
}
