import Foundation

extension Mailroom {
  /// The app on `count` sample messages, with its data in `folder`.
  ///
  /// The simulated server has no disk of its own, so after a relaunch it goes on from what the app had saved of it.
  public static func sample(count: Int = 200, in folder: URL, allowsSeveralWindows: Bool = true) -> Mailroom {
    let server = SimulatedServer(mailbox: Mailbox())
    let app = Mailroom(server: server, storage: database(in: folder), allowsSeveralWindows: allowsSeveralWindows)
    server.loadMailbox = { [weak app] in
      await app?.load()
      if let saved = app?.store.state.confirmed, !saved.folders.isEmpty { return saved }
      return await Task.detached { Mailbox.sample(count: count, until: .now) }.value
    }
    return app
  }
}
