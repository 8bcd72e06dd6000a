import Foundation

extension Mailroom {
  /// The app on `count` sample messages, and a few for work, with its data in `folder`.
  ///
  /// The simulated server has no disk of its own, so after a relaunch it goes on from what the app had saved of it.
  public static func sample(count: Int = 200, in folder: URL, allowsSeveralWindows: Bool = true) -> Mailroom {
    let server = SimulatedServer(mailboxes: [:])
    let app = Mailroom(server: server, storage: databases(in: folder), allowsSeveralWindows: allowsSeveralWindows)
    server.loadMailbox = { [weak app] account in
      await app?.windows.start()
      if let state = app?.store.state, state.account == account, !state.mailbox.confirmed.folders.isEmpty {
        return state.mailbox.confirmed
      }
      return await Task.detached { Mailbox.sample(count: account == .personal ? count : 20, for: account, until: .now) }
        .value
    }
    return app
  }
}
