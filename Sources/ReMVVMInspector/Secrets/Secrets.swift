import Foundation

/// What is hidden in all the logs and recordings of one store.
@MainActor final class Secrets {
  private(set) var redaction: Redaction = Redaction(usualNames: UsualNames.all)
  let values: SecretValues = SecretValues()
  /// Sends when `redaction` has gained a name.
  let additions: PushSignal<Void> = PushSignal()

  static func of(_ store: Store<some Any>, adding names: Set<String>) -> Secrets {
    let secrets = store.inspection as? Secrets ?? Secrets()
    store.inspection = secrets
    let old = exchange(&secrets.redaction, with: secrets.redaction.adding(names))
    if old.names != secrets.redaction.names { secrets.additions.send(()) }
    return secrets
  }

  func makeReflector(cache: RowCache? = nil) -> Reflector {
    Reflector(redaction: redaction, secretValues: values, cache: cache)
  }

  /// Redacts each text that holds a secret. This is the last step before writing, when all of an action's are known.
  func hidingCopies(in snapshot: Snapshot) -> Snapshot {
    switch snapshot.kind {
    case .leaf: isCopy(snapshot.text) ? Snapshot(leaf: Snapshot.redactedText) : snapshot
    case .list: Snapshot(list: snapshot.children.map(hidingCopies))
    case .keyed: Snapshot(snapshot.text, keys: snapshot.keys, values: snapshot.children.map(hidingCopies))
    }
  }

  func holdsCopy(_ snapshot: Snapshot) -> Bool {
    snapshot.kind == .leaf ? isCopy(snapshot.text) : snapshot.children.contains(where: holdsCopy)
  }

  /// A number or a date that happens to read as a secret does is no copy.
  private func isCopy(_ leaf: String) -> Bool {
    (leaf.hasPrefix("\"") || leaf.contains("/")) && (values.occur(in: leaf) || isAddressWithSecret(leaf))
  }

  /// Whether it is a URL with a password, or with a redacted name in its query or its fragment.
  private func isAddressWithSecret(_ leaf: String) -> Bool {
    guard leaf.contains("://"), let url = URLComponents(string: leaf.filter { $0 != "\"" }) else { return false }
    let items = (url.queryItems ?? []) + (URLComponents(string: "?\(url.fragment ?? "")")?.queryItems ?? [])
    return url.password != nil || items.contains { $0.value != nil && redaction.covers(name: $0.name) }
  }
}
