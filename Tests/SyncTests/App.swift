import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

struct Todo: Identifiable, Equatable, Codable {
  let id: String
  var title: String = ""
  var likes: Int = 0
}

struct Board: Equatable, Codable {
  var todos: Entities<Todo> = []
}

struct BoardState {
  var board = Synced(Board())
  var user: String? = "ada"
  var posts: Entities<Entry> = []
}

struct Rename: Mutation {
  let id: Todo.ID
  let title: String
  var holdSeconds: Int = 0

  var sendDelay: Duration { .seconds(holdSeconds) }

  func apply(to board: inout Board) { board.todos[id: id]?.title = title }

  /// The server trims titles.
  func confirm(_ reply: Todo?, in board: inout Board) {
    if let reply, board.todos.contains(id: id) { board.todos.upsert(reply) }
  }
}

/// Applying it twice shows.
struct Like: Mutation {
  let id: Todo.ID

  func apply(to board: inout Board) { board.todos[id: id]?.likes += 1 }
}

struct Add: Insertion {
  var id: Todo.ID = UUID().uuidString
  let title: String

  func apply(to board: inout Board) { board.todos.append(Todo(id: id, title: title)) }

  func confirm(_ id: Todo.ID, in board: inout Board) { apply(to: &board) }
}

struct Delete: Mutation {
  let id: Todo.ID

  func apply(to board: inout Board) { board.todos.remove(id: id) }
}

/// Stands for a push from the server, or for any of the app's own reducers.
struct Edit: StoreAction {
  let edit: (inout BoardState) -> Void
}

enum ServerError: Error, Equatable {
  case refused, down, expired
  case busy(seconds: Int)
}

/// A request takes a second, and the server acts halfway through. It remembers each key's answer.
@MainActor final class Server {
  enum Fault {
    case error(ServerError)
    case lostReply
  }

  var board = Board(todos: [Todo(id: "a", title: "A"), Todo(id: "b", title: "B")])
  var faults: [Fault?] = []
  /// What has arrived, such as "like a", with a repeat marked by a "!".
  var arrivals: [String] = []
  var attemptTimes: [Duration] = []
  var keys: [UUID] = []
  var renewals = 0
  private var answers: [UUID: Result<Any, ServerError>] = [:]
  private var idCount = 0
  private let clock = ManualClock.ofTest()

  func serve<Reply>(_ name: String, key: UUID?, _ act: (inout Board) -> Reply) async throws -> Reply {
    attemptTimes.append(clock.now)
    if let key { keys.append(key) }
    let fault = faults.isEmpty ? nil : faults.removeFirst()
    try await clock.sleep(for: .milliseconds(500))
    var result: Result<Any, ServerError>
    if case .error(let error) = fault, error != .refused {
      result = .failure(error)
    } else if let earlier = key.flatMap({ answers[$0] }) {
      arrivals.append(name + "!")
      result = earlier
    } else {
      arrivals.append(name)
      if case .error = fault { result = .failure(.refused) } else { result = .success(act(&board)) }
      if let key { answers[key] = result }
    }
    if case .lostReply = fault { result = .failure(.down) }
    try await clock.sleep(for: .milliseconds(500))
    // Safe: a key is only ever used for one request.
    return try result.get() as! Reply
  }

  func add(_ change: Add, key: UUID) async throws -> Todo.ID {
    try await serve("add \(change.title)", key: key) {
      idCount += 1
      $0.todos.append(Todo(id: "s\(idCount)", title: change.title))
      return "s\(idCount)"
    }
  }

  func rename(_ change: Rename, key: UUID) async throws -> Todo? {
    try await serve("rename \(change.id)", key: key) {
      $0.todos[id: change.id]?.title = change.title.trimmingCharacters(in: .whitespaces)
      return $0.todos[id: change.id]
    }
  }
}

/// One launch of an app whose outbox talks to a `Server`.
@MainActor struct App {
  static var slices: [String: SavedSlice<BoardState>] {
    ["todos": .at(\.board.confirmed.todos), "log": .at(\.board.log)]
  }

  let clock = ManualClock.ofTest()
  let server: Server
  let store: Store<BoardState>
  let outbox: Outbox<BoardState, Board>
  let refusals = Log<PendingChange>()

  /// Without `fetches`, it starts with what the server has, unless it has saved something else.
  init(
    server: Server = Server(), saved: Persistence<BoardState>? = nil, fetches: Bool = false, followsUser: Bool = false,
    middleware: [any AnyMiddleware] = [], serverOfAccount: (@MainActor () -> Server)? = nil
  ) {
    self.server = server
    let current = serverOfAccount ?? { server }
    let state = BoardState(board: Synced(fetches ? Board() : server.board))
    let reducer = AnyReducer<BoardState> { (state, action: Edit) in action.edit(&state) }
    store =
      saved.map { Store(with: state, reducer: reducer, middleware: middleware, loading: $0) }
      ?? Store(with: state, reducer: reducer, middleware: middleware)
    outbox = Outbox(\.board, in: store, user: followsUser ? \.user : nil) { error in
      switch error as? ServerError {
      case .refused: .refusal
      case .busy(let seconds): .retryAfter(.seconds(seconds))
      case .expired: .expiredToken { current().renewals += 1 }
      case .down, nil: .temporary
      }
    } onRefusal: { [refusals] change, _ in
      refusals.add(change)
    }
    outbox.send(Add.self, as: "add") { try await current().add($0, key: $1) }
    outbox.send(Rename.self, as: "rename") { try await current().rename($0, key: $1) }
    outbox.send(Like.self, as: "like") { try await current().serve("like \($0.id)", key: $1, $0.apply) }
    outbox.send(Delete.self, as: "delete") { try await current().serve("delete \($0.id)", key: $1, $0.apply) }
    guard fetches else { return }
    outbox.fetch { $0.todos.replaceAll(with: try await current().serve("fetch", key: nil) { $0.todos }) }
  }

  var board: Synced<Board> { store.state.board }
  var titles: [String] { board.todos.map(\.title) }
  var statuses: [PendingChange.Status] { board.changes.map(\.status) }

  func make(_ changes: any StoreAction...) {
    for change in changes { store.dispatch(action: change) }
  }

  func edit(_ edit: @escaping (inout BoardState) -> Void) { store.dispatch(action: Edit(edit: edit)) }

  func wait(_ seconds: Double) async { await clock.advance(by: .seconds(seconds)) }

  /// Starts `body`, and logs what comes of it.
  func call<Value>(in lifetime: Lifetime, _ body: @escaping @MainActor () async throws -> Value) async -> Log<String> {
    let log = Log<String>()
    lifetime.run(body) {
      log.add("\($0)")
    } catch: {
      log.add("error: \($0)")
    }
    await clock.settle()
    return log
  }
}

@MainActor func persistence(
  _ storage: any StateStorage, accounts: Accounts<BoardState>? = nil, errors: Log<PersistenceError>? = nil
) -> Persistence<BoardState> {
  Persistence(in: storage, accounts: accounts, slices: App.slices) { error in
    if errors == nil { Issue.record("\(error)") }
    errors?.add(error)
  }
}
