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

  func makeReflector(cache: SnapshotCache? = nil) -> Reflector {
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

  private func isCopy(_ leaf: String) -> Bool {
    // A short number, or a date, reads as a secret does only by chance.
    guard leaf.hasPrefix("\"") || leaf.contains("/") else {
      return leaf.utf8.count >= 6 && Int(leaf) != nil && values.occur(in: leaf)
    }
    return values.occur(in: leaf) || namesSecret(leaf) || isAddressWithPassword(leaf)
  }

  /// Whether it gives a value for a redacted name, as a query does with `name=` and JSON with `"name":`.
  private func namesSecret(_ leaf: String) -> Bool {
    ["=", #"\":"#].contains { mark in
      leaf.components(separatedBy: mark).dropLast().contains { before in
        let name = String(before.reversed().prefix { $0.isLetter || $0.isNumber || "_-".contains($0) }.reversed())
        return !name.isEmpty && redaction.covers(name: name)
      }
    }
  }

  private func isAddressWithPassword(_ leaf: String) -> Bool {
    leaf.contains("@") && URLComponents(string: leaf.filter { $0 != "\"" })?.password != nil
  }
}
