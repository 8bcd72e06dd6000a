import ReMVVM

/// Restarts the queues a while after a request has failed.
struct RetryMiddleware: Middleware {
  static let pause = Duration.seconds(5)

  func onNext(
    for state: MailState, action: ConnectionAction, interceptor: Interceptor<ConnectionAction, MailState>,
    dispatcher: Dispatcher
  ) {
    interceptor.next()
    guard case .requestFailed = action else { return }
    dispatcher.run(key: "retry") {
      try await dispatcher.lifetime.clock.sleep(for: Self.pause)
      return ConnectionAction.retry
    }
  }
}
