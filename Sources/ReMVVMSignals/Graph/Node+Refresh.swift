extension Node {
  enum RefreshPurpose {
    case reading
    case propagating
  }

  /// A node whose inputs are being brought up to date.
  private struct Visit {
    let node: Node
    var nextInput: Int = 0
    /// The epoch at which this pass over the inputs began.
    var epoch: Graph.Counter
    var passesLeft: Int = Node.passLimit
  }

  /// A closure that always changes its own input would never let a pass end undisturbed.
  private nonisolated static let passLimit: Int = 4

  final var isUpToDate: Bool { checkedAt >= Graph.epoch }

  /// Brings the value up to date for a reader. While a closure upstream is running, the value stays as it was.
  @usableFromInline final func refresh() {
    guard !isUpToDate else { return }
    // A closure that changes its own input leaves its node stale again.
    for _ in 0..<Self.passLimit { guard refresh(for: .reading), !isUpToDate, !inputs.isEmpty else { break } }
    // Whatever is running that closure will do this when it has finished.
    if Graph.reader.closure == nil { Propagation.resumePostponed() }
  }

  /// Recomputes the stale nodes upstream, and then this one. Returns `false` if it has to stop at a node that is busy.
  @inline(__always) final func refresh(for purpose: RefreshPurpose) -> Bool {
    if isUpToDate { return true }
    guard phase == .idle, inputs.count == 1, inputs[0].isUpToDate else { return refreshUpstream(for: purpose) }
    recompute(if: inputs[0].changedAt > computedAt, asOf: Graph.epoch)
    return true
  }

  private func refreshUpstream(for purpose: RefreshPurpose) -> Bool {
    guard isAvailable(for: purpose) else { return false }
    var visit = Visit(node: self, epoch: Graph.epoch)
    var downstream: [Visit] = []
    while true {
      if visit.nextInput < visit.node.inputs.count {
        if visit.nextInput > 0, visit.node.mayDropInputs(after: visit.nextInput) {
          // The closure will read for itself those that it still needs, and must find none of them busy.
          let rest = visit.node.inputs[visit.nextInput...].filter { !$0.isUpToDate }
          guard !Node.contains(inOrUpstreamOf: rest, where: { !$0.isAvailable(for: purpose) }) else { return false }
          visit.nextInput = visit.node.inputs.count
          continue
        }
        let input = visit.node.inputs[visit.nextInput]
        visit.nextInput += 1
        if input.isUpToDate { continue }
        guard input.isAvailable(for: purpose) else { return false }
        downstream.append(visit)
        visit = Visit(node: input, epoch: Graph.epoch)
      } else if visit.epoch != Graph.epoch, visit.nextInput > 1, visit.passesLeft > 0 {
        // One input's closure has changed a source, so an earlier input may be stale again.
        visit = Visit(node: visit.node, epoch: Graph.epoch, passesLeft: visit.passesLeft - 1)
      } else {
        if !visit.node.inputs.isEmpty { visit.node.recompute(if: visit.node.isStale, asOf: visit.epoch) }
        guard let next = downstream.popLast() else { return true }
        visit = next
      }
    }
  }

  private func isAvailable(for purpose: RefreshPurpose) -> Bool {
    switch (phase, purpose) {
    case (.idle, _), (.committing, .reading): true
    case (.editing, .reading): Self.stopForReadDuringEdit()
    case (.computing, _), (_, .propagating): false
    }
  }

  private var isStale: Bool { inputs.contains { $0.changedAt > computedAt } }

  @inline(__always) private func recompute(if isStale: Bool, asOf epoch: Graph.Counter) {
    if isStale {
      willCompute()
      recompute()
    }
    checkedAt = epoch
  }

  @usableFromInline final func willCompute() {
    phase = .computing
    computedAt = Graph.version
  }

  /// Call once the new value is stored, and before the old one is released.
  @usableFromInline final func didCompute(hasChanged: Bool) {
    phase = .idle
    if hasChanged {
      changedAt = Graph.nextVersion()
      if attachment == .attached { attachment = .changed }
    } else {
      dependents?.rowIndex?.inputWasReplacedSilently()
    }
  }

  @usableFromInline static func stopForReadDuringEdit() -> Never {
    fatalError(
      "A reducer read its own store, or one of its selections. Use the state that it is given instead. "
        + "The deinit of an object that an in-place reducer removes is part of that reducer.")
  }
}
