extension Store {
  /// Stops the store as killing its process would, so that a test can launch the app again on the same storage.
  ///
  ///     store.kill()
  ///
  /// What has not been saved is lost, and nothing more is written. Its work is cancelled and its screens end. Releasing a
  /// store, or ending its lifetime, saves it instead.
  public func kill() {
    saver?.kill()
    let navigators = navigators.compactMap(\.object)
    lifetime.end()
    for navigator in navigators { navigator.lifetime.end() }
  }
}
