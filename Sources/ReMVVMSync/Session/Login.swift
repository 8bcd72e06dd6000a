/// Whose data a store holds. Whatever was fetched under one of these means nothing under another.
struct Login: Equatable {
  struct Identity: Equatable {
    let account: String?
    let user: AnyHashable?
  }

  /// It changes at each `clear`, logout and switch of account.
  var era: Int = 0
  /// `nil` while nobody is signed in. An app with no login always has one.
  var identity: Identity?

  var isSignedIn: Bool { identity != nil }

  /// Whether to fetch afresh. After a bare `clear`, that would fill the store again with the token that is about to go.
  func begins(after old: Login) -> Bool { isSignedIn && identity != old.identity }
}
