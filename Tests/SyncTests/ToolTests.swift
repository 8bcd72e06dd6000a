import Foundation
import ReMVVMInspector
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct ToolTests {
  @Test func aTestStoreChecksEachStepOfAChange() async {
    let app = App()
    let before = app.server.board
    let test = TestStore(app.store)
    app.server.faults = [nil, .error(.refused)]
    await test.send(Like(id: "a")) { $0.board = Synced(before, pending: [Like(id: "a")]) }
    #expect(await test.receive(OutboxAction<Board>.self)?.step == "sending like")
    await test.advance(by: .seconds(1))
    await test.receive(OutboxAction<Board>.self) { $0.board = Synced(app.server.board) }

    await test.send(Delete(id: "a")) { $0.board = Synced(app.server.board, pending: [Delete(id: "a")]) }
    await test.receive(OutboxAction<Board>.self)
    await test.advance(by: .seconds(1))
    await test.receive(OutboxAction<Board>.self) { $0.board = Synced(app.server.board, refused: [Delete(id: "a")]) }
    await test.finish()
  }

  @Test func aTestStoreNoticesAChangeThatWasNotExpected() async {
    let app = App()
    app.clock.device.isOnline = false
    let test = TestStore(app.store)
    await withKnownIssue {
      await test.send(Like(id: "gone")) { $0.board = Synced(app.server.board, pending: [Like(id: "other")]) }
    } matching: {
      "\($0)".contains("state.board.pending[0].id")
    }
    await test.finish()
  }

  @Test func theInspectorShowsEachStepAndNoSecret() async throws {
    struct SetPassword: Mutation {
      let password: String
      func apply(to board: inout Board) {}
    }
    let app = App()
    app.outbox.send(SetPassword.self, as: "set") { _, _ in }
    let file = FileManager.default.temporaryDirectory.appending(path: "remvvm-sync-\(UUID()).jsonl")
    defer { try? FileManager.default.removeItem(at: file) }
    let lines = Log<String>()
    app.store.logActions(to: lines.add)
    try app.store.record(to: file, actions: [:]) { Issue.record("\($0)") }
    app.make(Like(id: "a"), SetPassword(password: "open sesame"))
    await app.wait(2)
    let log = lines.values.joined(separator: "\n")
    #expect(log.contains("confirmed like") && log.contains("likes: 0 → 1") && log.contains("<redacted>"))
    #expect(try !(log + String(contentsOf: file, encoding: .utf8)).contains("sesame"))
  }
}

@MainActor struct ExplorerTests {
  enum Bug: CaseIterable { case none, serverIgnoresKeys, lateReplyOverwritesAnEvent, errorsAreNeverRefusals }

  private struct Home: Route {}

  @MainActor private final class Backend {
    let storage = MemoryStorage()
    var board = Board(todos: [Todo(id: "a")])
    var keys: Set<UUID> = []
  }

  @MainActor private struct Client {
    let backend: Backend
    let store: Store<BoardState>
    let navigator: Navigator
    let refresh: @MainActor () async -> Void

    init(_ backend: Backend, bug: Bug) {
      let clock = ManualClock.ofTest()
      let reducer = AnyReducer<BoardState> { (state, action: Edit) in action.edit(&state) }
      let store = Store(with: BoardState(), reducer: reducer, loading: persistence(backend.storage))
      let outbox = Outbox(\.board, in: store) { error in
        error is ServerError && bug != .errorsAreNeverRefusals ? .refusal : .temporary
      } onRefusal: { _, _ in
      }
      outbox.send(Like.self, as: "like") { like, key in
        try await clock.simulateRequest {
          guard like.id == "a" else { throw ServerError.refused }
          if backend.keys.insert(key).inserted || bug == .serverIgnoresKeys { like.apply(to: &backend.board) }
        }
      }
      outbox.fetch { $0 = try await clock.simulateRequest { backend.board } }
      refresh = {
        guard bug == .lateReplyOverwritesAnEvent else { return (try? await outbox.refresh()) ?? () }
        guard let board = try? await clock.simulateRequest({ backend.board }) else { return }
        store.dispatch(action: Edit { $0.board.confirmed.todos[id: "a"]?.title = board.todos[0].title })
      }
      let routes = Routes()
      routes.screen(Home.self) { _ in 0 }
      navigator = Navigator(store: store, routes: routes, showing: .stack(Home()))
      self.backend = backend
      self.store = store
    }
  }

  @Test(arguments: Bug.allCases) func theExplorerChecksTheAppAgainstItsServer(bug: Bug) async {
    let explorer = Explorer<Client>(navigator: \.navigator) { Client($0?.backend ?? Backend(), bug: bug) }
    explorer.moves { client, moves in
      moves.add("like", ["a", "gone"]) { client.store.dispatch(action: Like(id: $0)) }
      moves.add("refresh") { await client.refresh() }
      moves.add("another device renames", ["X", "Y"]) { title in
        client.backend.board.todos[id: "a"]?.title = title
        client.store.dispatch(action: Edit { $0.board.confirmed.todos[id: "a"]?.title = title })
      }
    }
    explorer.always("Each like counts once") { $0.backend.board.todos[0].likes == $0.backend.keys.count }
    let expected: String? =
      switch bug {
      case .none: nil
      case .serverIgnoresKeys: "Each like counts once"
      case .lateReplyOverwritesAnEvent: "what the server does not have"
      case .errorsAreNeverRefusals: "The change \"like\" has not got through"
      }
    await withKnownIssue {
      await explorer.explore(steps: 1_000, seed: 1)
    } when: {
      expected != nil
    } matching: {
      "\($0)".contains(expected ?? "")
    }
  }
}
