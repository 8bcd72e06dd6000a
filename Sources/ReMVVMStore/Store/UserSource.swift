/// Says who is signed in, in an app with a login. Its store holds it weakly, since the closure usually holds the store.
@MainActor package final class UserSource {
  package let read: @MainActor () -> AnyHashable?

  package init(_ read: @escaping @MainActor () -> AnyHashable?) {
    self.read = read
  }
}
