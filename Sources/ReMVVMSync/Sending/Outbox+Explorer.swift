// What the explorer asks of a `ServerMirror`.
extension Outbox {
  /// It is not while the user is being asked to sign in again.
  private var isInTouch: Bool { !lifetime.isEnded && seen.login.isSignedIn && request?.work?.isOpenEnded != true }

  package var unfinishedRequest: String? {
    guard isInTouch, let synced else { return nil }
    let isFetching = fetch != nil && (schedule.wantsFetch || synced.isInDoubt || synced.isRefreshing)
    return synced.next.map { "The change \"\($0.name)\"" } ?? (isFetching ? "A fetch" : nil)
  }

  package func fetchForComparison() async throws -> (shown: Any, server: Any)? {
    guard isInTouch, error == nil, let fetch, var fresh = synced?.confirmed else { return nil }
    do { try await fetch(&fresh) } catch {
      guard case .expiredToken(let renew) = classify(error) else { throw error }
      try await renew()
      try await fetch(&fresh)
    }
    return synced.map { ($0.value, fresh) }
  }
}
