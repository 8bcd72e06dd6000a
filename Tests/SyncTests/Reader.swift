import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

struct Shelf: Equatable, Codable {
  var entries: Entities<Entry> = []
}

struct ShelfState {
  var shelf = Synced(Shelf())
  var cursor: Int?
}

enum EntryChange: Mutation {
  /// Applying it twice shows.
  case like(Int)
  case move(Int, to: String)
  case delete(Int)

  func apply(to shelf: inout Shelf) {
    switch self {
    case .like(let id): shelf.entries[id: id]?.likes += 1
    case .move(let id, let folder): shelf.entries[id: id]?.folder = folder
    case .delete(let id): shelf.entries.remove(id: id)
    }
  }
}

struct EntryEvent: StoreAction, Sendable {
  let number: Int
  let id: Int
  let entry: Entry?
}

/// A request takes a second, and the server acts halfway through. A page has ten rows.
@MainActor final class ShelfServer {
  var shelf = Shelf(entries: Entities((0..<50).map(Entry.init)))
  var style = CursorStyle.row
  var latency: () -> Duration = { .milliseconds(500) }
  var error: (any Error)?
  var readCount = 0
  var connections: [Int?] = []
  var streams: [AsyncThrowingStream<EntryEvent, any Error>.Continuation] = []
  private var events: [EntryEvent] = []
  private let clock = ManualClock.ofTest()

  func list(_ folder: String) -> [Entry] { shelf.entries.filter { $0.folder == folder }.sorted { $0.id < $1.id } }

  func serve<Reply>(_ act: () -> Reply) async throws -> Reply {
    try await clock.sleep(for: latency())
    if let error { throw error }
    let reply = act()
    try await clock.sleep(for: latency())
    return reply
  }

  func page(_ folder: String, _ cursor: TimelineCursor?) async throws -> Page<Entry, TimelineCursor> {
    readCount += 1
    return try await serve { list(folder).page(at: cursor, style: style, size: 10) }
  }

  /// Plays another client.
  func write(_ id: Int, _ edit: (inout Entry?) -> Void = { $0 = $0 }) {
    var entry = shelf.entries[id: id] ?? Entry(id: id) as Entry?
    edit(&entry)
    if let entry { shelf.entries.upsert(entry) } else { shelf.entries.remove(id: id) }
    events.append(EntryEvent(number: events.count + 1, id: id, entry: entry))
    for stream in streams { stream.yield(events[events.count - 1]) }
  }

  func connect(after cursor: Int?) throws -> AsyncThrowingStream<EntryEvent, any Error> {
    connections.append(cursor)
    if let error, cursor != nil || !(error is UnusableCursorError) { throw error }
    return AsyncThrowingStream { stream in
      for event in events.dropFirst(cursor ?? events.count) { stream.yield(event) }
      streams.append(stream)
    }
  }

  func dropConnections() {
    for stream in exchange(&streams, with: []) { stream.finish(throwing: Oops()) }
  }
}

/// One launch of an app that pages, watches and edits a `ShelfServer`'s rows.
@MainActor struct Reader {
  typealias Timeline = Pager<String, Entry, TimelineCursor>

  let clock = ManualClock.ofTest()
  let screens = Lifetime()
  let server: ShelfServer
  let saved: Persistence<ShelfState>
  let store: Store<ShelfState>
  let cache: RowCache<Entry>
  let rows: Query<Int, Entry>

  init(
    server: ShelfServer = ShelfServer(), storage: MemoryStorage = MemoryStorage(), limit: Int = 5_000,
    includingRefused: Bool = false
  ) {
    self.server = server
    saved = Persistence(
      in: storage, slices: ["rows": .at(\.shelf.confirmed.entries), "log": .at(\.shelf.log), "cursor": .at(\.cursor)]
    ) { Issue.record($0) }
    let reducer = AnyReducer<ShelfState> { (state, event: EntryEvent) in
      state.cursor = event.number
      if let entry = event.entry {
        state.shelf.confirmed.entries.upsert(entry)
      } else {
        state.shelf.confirmed.entries.remove(id: event.id)
      }
    }
    store = Store(with: ShelfState(), reducer: reducer, loading: saved)
    let outbox = Outbox(\.shelf, in: store) {
      switch $0 as? ServerError {
      case .refused: .refusal
      case .busy(let seconds): .retryAfter(.seconds(seconds))
      case .expired: .expiredToken { server.error = nil }
      default: .temporary
      }
    } onRefusal: { _, _ in
    }
    outbox.send(EntryChange.self, as: "change") { change, _ in
      try await server.serve { change.apply(to: &server.shelf) }
    }
    cache = RowCache(\.entries, in: outbox, includingRefused: includingRefused, limit: limit)
    rows = Query(cache: cache) { id in try await server.serve { server.shelf.entries[id: id] } }
  }

  func timeline(
    _ folder: String = "inbox", at cursor: TimelineCursor? = nil, limit: Int? = nil, in lifetime: Lifetime? = nil
  ) -> Timeline {
    Pager(
      query: folder, startingAt: cursor, rowLimit: limit, cache: cache, where: { $0.folder == $1 },
      sortedBy: { $0.id < $1.id }, in: lifetime ?? screens, fetch: server.page)
  }

  @discardableResult func listen() -> EventStream { EventStream(in: store, cursor: \.cursor, connect: server.connect) }

  func make(_ change: EntryChange) { store.dispatch(action: change) }

  func wait(_ seconds: Double = 20) async { await clock.advance(by: .seconds(seconds)) }

  func scroll(_ pager: Timeline, up: Bool = false) async {
    await wait()
    while (up ? pager.loadPrevious() : pager.loadMore()) != nil { await wait() }
  }
}

extension Reader.Timeline {
  var ids: [Int] { rows.value.map(\.id) }
}
