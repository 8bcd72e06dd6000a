/// Remembers each `Entities` of a state from one snapshot to the next, so that only its changed rows are read again.
///
/// A collection starts from an earlier one of the same `Kind`. Any of those gives the right snapshot, so the choice among
/// them affects only the cost. It is made within a scope: the whole state, or one row of an outer collection. A row is
/// known by its id, so the collections inside it are found wherever it moves to.
///
/// It retains the collections of the last snapshot, and none from before that.
final class SnapshotCache {
  /// Everything, apart from its value, that the snapshot of a row depends on.
  struct Kind: Hashable {
    let type: ObjectIdentifier
    /// The depth limit cuts off more of a deeper row.
    let depth: Int
    /// A redacted value is read in full for its fingerprint, and those snapshots must never be shown.
    let isRedacting: Bool
  }

  struct Place: Hashable {
    let kind: Kind
    /// From the start of the scope.
    let path: [Change.PathComponent]
  }

  /// The `CachedRows` of one scope.
  struct Collections {
    /// In the order of reading. Redacted values share the path of their owner, so a place can have several.
    fileprivate var byPlace: [Place: [Any]] = [:]
    /// Finds a collection whose path has changed, as it does when an array around it gains an element.
    fileprivate var byFirstRow: [FirstRow: Any] = [:]

    var isEmpty: Bool { byPlace.isEmpty }
  }

  struct Scope {
    fileprivate var depth: Int = 0
    fileprivate var earlier: Collections?
    /// Those that have been read so far.
    fileprivate(set) var collections: Collections = Collections()
    /// Whether something was read that can change without an edit.
    fileprivate(set) var isVolatile: Bool = false
  }

  fileprivate struct FirstRow: Hashable {
    let kind: Kind
    let idHash: Int
  }

  private var scope: Scope = Scope()
  private var lastSerial: Int = 0
  /// Those that have been read. `nil` if no old rows are held, since then none can be retaining an object.
  private var objects: [Weak<AnyObject>]?
  private var typesThatMayHideReferences: [ObjectIdentifier: Bool] = [:]

  /// Takes the next snapshot of the state with `read`, which is called once or twice.
  func snapshot(_ read: () -> Snapshot) -> Snapshot {
    let snapshot = pass(read)
    // An old row may have been the last owner of an object, which a weak reference in the state then still showed.
    return objects?.contains { $0.object == nil } == true ? pass(read) : snapshot
  }

  private func pass(_ read: () -> Snapshot) -> Snapshot {
    objects = scope.collections.isEmpty ? nil : []
    scope = Scope(earlier: scope.collections)
    let snapshot = read()
    // Moved out before it is released, since that can run the `deinit` of a row.
    extendLifetime(scope.earlier.take())
    return snapshot
  }

  func nextSerial() -> Int { exchange(&lastSerial, with: lastSerial + 1) }

  // MARK: Collections

  func place(of type: Any.Type, in reflector: Reflector) -> Place {
    let kind = Kind(
      type: ObjectIdentifier(type), depth: reflector.path.count, isRedacting: !reflector.redaction.isEmpty)
    return Place(kind: kind, path: Array(reflector.path.dropFirst(scope.depth)))
  }

  /// The earlier collection that `rows` is most likely to be an edited copy of.
  func earlierRows<Element>(like rows: Entities<Element>, at place: Place) -> CachedRows<Element>? {
    guard let earlier = scope.earlier, let first = rows.first else { return nil }
    let occurrence = scope.collections.byPlace[place]?.count ?? 0
    let samePlace = earlier.byPlace[place]?.dropFirst(occurrence).first.flatMap { $0 as? CachedRows<Element> }
    if let old = samePlace?.source, old.first?.id == first.id || old.last?.id == rows.last?.id { return samePlace }
    let sameFirstRow = earlier.byFirstRow[FirstRow(kind: place.kind, idHash: first.id.hashValue)]
    return sameFirstRow.flatMap { $0 as? CachedRows<Element> } ?? samePlace
  }

  func keep<Element>(_ rows: CachedRows<Element>, at place: Place) {
    scope.collections.byPlace[place, default: []].append(rows)
    guard let first = rows.source.first else { return }
    scope.collections.byFirstRow[FirstRow(kind: place.kind, idHash: first.id.hashValue)] = rows
  }

  // MARK: Rows

  /// Begins the scope of a row, and returns the scope around it.
  func enterRow(atDepth depth: Int, earlier: Collections?) -> Scope {
    exchange(&scope, with: Scope(depth: depth, earlier: earlier))
  }

  /// Ends the scope of a row, and returns it. What holds a volatile row is volatile too.
  func leaveRow(returningTo outer: Scope) -> Scope {
    let row = exchange(&scope, with: outer)
    if row.isVolatile { scope.isVolatile = true }
    return row
  }

  /// Marks the row that is being read as volatile if `value` is an object, or could be showing one's properties.
  func noteReading(_ value: Any) {
    if type(of: value) is AnyClass {
      objects?.append(Weak(value as AnyObject))
      scope.isVolatile = true
    } else if !scope.isVolatile, mayHideReference(type(of: value)) {
      scope.isVolatile = true
    }
  }

  private func mayHideReference(_ type: Any.Type) -> Bool {
    func isPlainData<Value>(_ type: Value.Type) -> Bool { _isPOD(type) }
    if let known = typesThatMayHideReferences[ObjectIdentifier(type)] { return known }
    let result = hasUnknownMirror(type) && !isPlainData(type)
    typesThatMayHideReferences[ObjectIdentifier(type)] = result
    return result
  }
}
