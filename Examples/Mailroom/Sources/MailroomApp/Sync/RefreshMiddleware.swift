import ReMVVM

/// Fetches the whole mailbox. A second refresh replaces the first.
struct RefreshMiddleware: Middleware {
  let session: Session

  func onNext(
    for state: MailState, action: RefreshAction, interceptor: Interceptor<RefreshAction, MailState>,
    dispatcher: Dispatcher
  ) {
    interceptor.next()
    guard case .start = action, let account = state.account else { return }
    dispatcher.run(key: "refresh") {
      RefreshAction.fetched(try await session.fetch(for: account))
    } catch: { _ in
      RefreshAction.failed
    }
  }
}
