/// The selections of one node by key, held weakly, so that equal selections are one node while anyone uses them.
@MainActor @usableFromInline final class SharedNodes {
  private struct WeakNode {
    weak var node: Node?
  }

  private var entries: [AnyKeyPath: WeakNode] = [:]
  private var sweepAt = 16

  @usableFromInline init() {}

  @usableFromInline subscript(key: AnyKeyPath) -> Node? {
    get { entries[key]?.node }
    set {
      // Key paths with subscripts are unbounded in number.
      if entries.count >= sweepAt {
        // The old keys are released last, since the `deinit` of a subscript's argument may select.
        let all = entries
        entries = all.filter { $0.value.node != nil }
        sweepAt = max(16, entries.count * 2)
        extendLifetime(all)
      }
      entries[key] = WeakNode(node: newValue)
    }
  }
}
