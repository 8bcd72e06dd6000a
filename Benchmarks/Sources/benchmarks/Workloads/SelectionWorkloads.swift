import Observation
import ReMVVM

extension Workload {
  static let selections: [Workload] = [
    slices,
    rows("rows-1k", count: 1_000, .baselineDividedBy(4)),
    rows("rows-10k", count: 10_000, .baselineDividedBy(30)),
    rows("rows-100k", count: 100_000, .baselineDividedBy(200), .bytes(atMost: 512)),
    rowObserved,
    big,
  ]

  /// 100 stored slices with 10 observers each; one changes.
  private static let slices = Workload(name: "slices", budgets: [.baselineDividedBy(3)], checksum: 10) {
    let store = Store(with: Bump.start, reducer: Bump.any)
    let lifetime = Lifetime()
    let tally = Tally()
    for outer in Ten<Ten<Slice>>.keyPaths {
      for inner in Ten<Slice>.keyPaths {
        for _ in 0..<10 { store.select(outer.appending(path: inner)).subscribe(in: lifetime) { _ in tally.count += 1 } }
      }
    }
    return tally.loop(keeping: lifetime) { _ in store.dispatch(action: Bump()) }
  } baseline: {
    // An array stands for 100 closures that each name a stored slice.
    let store = PlainStore<[Slice], Bump>(Array(repeating: Slice(), count: 100)) { state, _ in state[44].count += 1 }
    let tally = Tally()
    for index in 0..<1_000 {
      let last = Last(Slice())
      store.observe { if last.changes(to: $0[index / 10]) { tally.count += 1 } }
    }
    return tally.loop { _ in store.dispatch(Bump()) }
  }

  /// Rows with an observer each; one is toggled, a different one each time.
  private static func rows(_ name: String, count: Int, _ budgets: Budget...) -> Workload {
    func observeRows(of store: Store<Feed>, in lifetime: Lifetime, _ tally: Tally) {
      for id in 0..<count { store.select(\.rows).select(id: id).subscribe(in: lifetime) { _ in tally.count += 1 } }
    }
    return Workload(name: name, budgets: budgets, checksum: 1) {
      let store = Store(with: Feed(count), reducer: Toggle.any)
      let lifetime = Lifetime()
      let tally = Tally()
      observeRows(of: store, in: lifetime, tally)
      return tally.loop(keeping: lifetime) { store.dispatch(action: Toggle($0, of: count)) }
    } baseline: {
      let store = plainFeed(count)
      let tally = Tally()
      for id in 0..<count {
        let last = Last(false)
        store.observe { if last.changes(to: $0[id].isLiked) { tally.count += 1 } }
      }
      return tally.loop { store.dispatch(Toggle($0, of: count)) }
    } bytes: {
      let store = Store(with: Feed(count))
      let lifetime = Lifetime()
      let before = heapBytes()
      observeRows(of: store, in: lifetime, Tally())
      return withExtendedLifetime((store, lifetime)) { Double(heapBytes() - before) / Double(count) }
    }
  }

  /// `rows-100k` against the other way to refresh one row alone: an `@Observable` object for each.
  private static let rowObserved = Workload(
    name: "row-observed", budgets: [.baselineTimes(1.6)], checksum: 1,
    library: rows("", count: 100_000).library
  ) {
    let count = 100_000
    let tally = Tally()
    let rows = Row.list(count).map { ObservedRow($0, tally: tally) }
    for row in rows { row.draw() }
    return tally.loop {
      let row = rows[Toggle($0, of: count).id]
      row.isLiked.toggle()
      if row.needsDrawing { row.draw() }
    }
  }

  /// 100,000 rows, one toggled, with a middleware and an observer that both hold the old state. The baseline keeps none.
  private static let big = Workload(name: "big", budgets: [.timeRatio(1, of: "rows-100k")], checksum: 2) {
    let count = 100_000
    let tally = Tally()
    let store = Store(with: Feed(count), reducer: Toggle.any, middleware: [Usher(tally: tally)])
    let watcher = FeedWatcher(tally)
    store.add(observer: watcher)
    return tally.loop(keeping: watcher) { store.dispatch(action: Toggle($0, of: count)) }
  } baseline: {
    let count = 100_000
    let tally = Tally()
    let store = plainFeed(count)
    store.use { rows, _ in
      tally.count += rows.count / count
      return true
    }
    store.observe { tally.count += $0.count / count }
    return tally.loop { store.dispatch(Toggle($0, of: count)) }
  }

  private static func plainFeed(_ count: Int) -> PlainStore<[Row], Toggle> {
    PlainStore(Row.list(count)) { $0[$1.id].isLiked.toggle() }
  }
}

// MARK: Slices

private struct Slice: Equatable {
  var count = 0
  var title = "A slice"
}

private struct Ten<Part> {
  var a: Part
  var b: Part
  var c: Part
  var d: Part
  var e: Part
  var f: Part
  var g: Part
  var h: Part
  var i: Part
  var j: Part

  static var keyPaths: [KeyPath<Self, Part>] { [\.a, \.b, \.c, \.d, \.e, \.f, \.g, \.h, \.i, \.j] }

  static func of(_ part: Part) -> Self {
    Self(a: part, b: part, c: part, d: part, e: part, f: part, g: part, h: part, i: part, j: part)
  }
}

private struct Bump: StoreAction, InPlaceReducer {
  static var start: Ten<Ten<Slice>> { .of(.of(Slice())) }

  static func reduce(into state: inout Ten<Ten<Slice>>, with action: Bump) { state.e.e.count += 1 }
}

// MARK: Rows

private struct Feed {
  var rows: Entities<Row>

  init(_ count: Int) {
    rows = Entities(Row.list(count))
  }
}

private struct Toggle: StoreAction, InPlaceReducer {
  let id: Int

  /// A prime stride visits every row, far from the last.
  init(_ iteration: Int, of count: Int) {
    id = iteration * 7_919 % count
  }

  static func reduce(into state: inout Feed, with action: Toggle) { state.rows[id: action.id]?.isLiked.toggle() }
}

@MainActor @Observable private final class ObservedRow {
  let id: Int
  var title: String
  var isLiked: Bool
  @ObservationIgnored private(set) var needsDrawing = false
  private let tally: Tally

  init(_ row: Row, tally: Tally) {
    id = row.id
    title = row.title
    isLiked = row.isLiked
    self.tally = tally
  }

  /// Reads the flag as a view would. Tracking fires once, so each change must be followed by another call.
  func draw() {
    needsDrawing = false
    tally.count += 1
    withObservationTracking {
      _ = opaque(isLiked)
    } onChange: {
      MainActor.assumeIsolated { self.needsDrawing = true }
    }
  }
}

private struct Usher: Middleware {
  let tally: Tally

  func onNext(for state: Feed, action: Toggle, interceptor: Interceptor<Toggle, Feed>, dispatcher: Dispatcher) {
    interceptor.next()
    if !state.rows.isEmpty { tally.count += 1 }
  }
}

private final class FeedWatcher: StateObserver {
  let tally: Tally

  init(_ tally: Tally) {
    self.tally = tally
  }

  func didChange(state: Feed, oldState: Feed?) {
    if let oldState, state.rows != oldState.rows { tally.count += 1 }
  }
}
