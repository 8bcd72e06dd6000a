import Foundation
import ReMVVMInspector
import TestSupport
import Testing

struct Desk: Codable, Equatable {
  var member: String?
  var loans: [String] = []
  var seen: Set<String> = []
  var days: [String: Double] = [:]
}

struct Borrow: StoreAction, Codable {
  let title: String
  var days = 7.0
}

struct SignIn: StoreAction, Codable {
  let name: String
  let password: String
}

struct Ping: StoreAction {}
struct Clear: StoreAction {}

enum DeskReducer: InPlaceReducer {
  static func reduce(into state: inout Desk, with action: any StoreAction) {
    if let action = action as? SignIn { state.member = action.name }
    if action is Clear { state.loans = [] }
    guard let action = action as? Borrow else { return }
    state.loans.append(action.title)
    state.seen.insert(action.title)
    state.days[action.title] = action.days
  }
}

struct Replace<State>: StoreAction {
  let state: State
}

extension Replace: Codable where State: Codable {}

enum ReplaceReducer<State>: Reducer {
  static func reduce(state: State, with action: Replace<State>) -> State { action.state }
}

/// Middleware for every action, from a closure.
struct Gate: Middleware {
  let handle: @MainActor (any StoreAction, Interceptor<any StoreAction, Desk>, Dispatcher) -> Void

  func onNext(
    for state: Desk, action: any StoreAction, interceptor: Interceptor<any StoreAction, Desk>, dispatcher: Dispatcher
  ) {
    handle(action, interceptor, dispatcher)
  }
}

@MainActor let deskActions: ActionNames = ["borrow": Borrow.self, "sign-in": SignIn.self]

/// A file that is removed with the test.
final class Scratch {
  let url = URL.temporaryDirectory.appending(path: "recording \(UUID()).jsonl")

  var previous: URL { url.deletingPathExtension().appendingPathExtension("previous.jsonl") }

  deinit {
    for file in [url, previous] { try? FileManager.default.removeItem(at: file) }
  }

  var text: String { get throws { try String(contentsOf: url, encoding: .utf8) } }

  func read() throws -> Recording { try Recording(contentsOf: url) }

  func read(_ bytes: some Sequence<UInt8>) throws -> Recording {
    try Data(bytes).write(to: url)
    return try read()
  }

  /// Records `actions` in a store of a desk.
  @MainActor @discardableResult func record(
    _ actions: [any StoreAction], from desk: Desk = Desk(), names: ActionNames = deskActions,
    redacting secrets: Set<String> = [], middleware: [any AnyMiddleware] = []
  ) throws -> Recording {
    let store = Store(with: desk, reducer: DeskReducer.any, middleware: middleware)
    try store.record(to: url, actions: names, redacting: secrets) { Issue.record($0) }
    for action in actions { store.dispatch(action: action) }
    return try read()
  }
}

/// The lines in which the log describes going from `old` to `new`.
@MainActor func changes<State>(from old: State, to new: State, redacting secrets: Set<String> = []) -> [String] {
  let store = Store(with: old, reducer: ReplaceReducer<State>.any)
  let log = Log<String>()
  store.logActions(redacting: secrets, to: log.add)
  store.dispatch(action: Replace(state: new))
  return log.values.joined().split(separator: "\n").dropFirst(3).map { String($0.dropFirst(2)) }
}

/// How the log writes `value`.
@MainActor func text(of value: Any, redacting secrets: Set<String> = []) -> String {
  String(changes(from: [Any](), to: [value], redacting: secrets).joined().trimmingPrefix("[0]: added "))
}

@MainActor func expectError(
  _ words: String..., step: Int? = nil, sourceLocation: SourceLocation = #_sourceLocation, _ body: () throws -> Any
) {
  guard let error = #expect(throws: RecordingError.self, sourceLocation: sourceLocation, performing: body) else {
    return
  }
  #expect(error.step == step, sourceLocation: sourceLocation)
  #expect(error.localizedDescription.hasPrefix(error.file.relativePath), sourceLocation: sourceLocation)
  for word in words { #expect(error.description.contains(word), sourceLocation: sourceLocation) }
}
