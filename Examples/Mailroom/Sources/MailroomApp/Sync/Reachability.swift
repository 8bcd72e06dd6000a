import ReMVVM

extension Store<MailState> {
  /// Keeps the state's connection in step with the offline switch, and checks for mail at launch and on reconnecting.
  func followConnection(to server: SimulatedServer) {
    CurrentValue(observing: { server.isOnline }).subscribe(in: lifetime) { [dispatcher] isOnline in
      dispatcher.dispatch(action: ConnectionAction.changed(isOnline: isOnline))
      if isOnline { dispatcher.dispatch(action: RefreshAction.start) }
    }
  }
}
