import ReMVVM

extension Store<MailState> {
  /// Keeps the state's connection in step with the offline switch, and checks for mail whenever an account comes online.
  func followConnection(to server: SimulatedServer) {
    CurrentValue(observing: { server.isOnline }).map { ConnectionAction.changed(isOnline: $0) }
      .bind(to: dispatcher, in: lifetime)
    signal.select { server.isOnline ? $0.account : nil }.compactMap { $0.map { _ in RefreshAction.start } }
      .bind(to: dispatcher, in: lifetime)
  }
}
