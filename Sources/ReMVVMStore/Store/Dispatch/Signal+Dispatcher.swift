extension SignalProtocol where Failure == Never {
  /// Dispatches each action until `lifetime` ends. Traces and misuse reports name the caller's line.
  ///
  ///     taps.map { Borrow(count: 1) }.bind(to: dispatcher, in: lifetime)
  public func bind(
    to dispatcher: Dispatcher, in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line
  ) where Value: StoreAction {
    subscribe(in: lifetime) { dispatcher.dispatch(action: $0, fileID: fileID, line: line) }
  }

  /// Dispatches each action of a signal that mixes several types, until `lifetime` ends.
  public func bind(
    to dispatcher: Dispatcher, in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line
  ) where Value == any StoreAction {
    subscribe(in: lifetime) { dispatcher.dispatch(action: $0, fileID: fileID, line: line) }
  }
}
