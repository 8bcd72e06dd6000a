import ReMVVM

struct Connection: Equatable {
  var isOnline = true
  /// A request has failed, and the queues are paused for a while.
  var isWaitingToRetry = false

  var isUsable: Bool { isOnline && !isWaitingToRetry }
}

enum ConnectionAction: StoreAction {
  case changed(isOnline: Bool)
  case requestFailed
  case retry
}

enum ConnectionReducer: InPlaceReducer {
  static func reduce(into connection: inout Connection, with action: ConnectionAction) {
    switch action {
    case .changed(let isOnline): connection = Connection(isOnline: isOnline)
    case .requestFailed: connection.isWaitingToRetry = true
    case .retry: connection.isWaitingToRetry = false
    }
  }
}
