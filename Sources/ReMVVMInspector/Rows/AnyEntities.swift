/// An `Entities` of any element type, which is all that reflection can know of one.
protocol AnyEntities {
  /// Takes the snapshot of the rows, and reads only those that `cache` cannot vouch for.
  func snapshot(with reflector: inout Reflector, cache: SnapshotCache) -> Snapshot
}

// The conformance is declared in this file. In another, a static linker could drop it.
extension Entities: AnyEntities {
  func snapshot(with reflector: inout Reflector, cache: SnapshotCache) -> Snapshot {
    let place = cache.place(of: Self.self, in: reflector)
    let updated = cache.earlierRows(like: self, at: place)?.updated(to: self, with: &reflector, cache: cache)
    let cached = updated ?? CachedRows(self, with: &reflector, cache: cache)
    cache.keep(cached, at: place)
    return Snapshot(rows: cached.snapshots)
  }
}
