extension Store {
  /// Writes, for each action, who sent it, what caused it, what handled it, how long that took and what it changed.
  ///
  ///     store.logActions()
  ///
  /// It works with any state and any action. The state is read after each action that a reducer handles, but of an
  /// `Entities` only the rows that may have changed.
  ///
  /// - Parameters:
  ///   - names: More properties, enum cases, dictionary keys and types whose values, and copies of them, are never shown.
  ///     They join the usual ones, such as `password` and `token`, for all of this store's logs and recordings.
  ///   - write: Called with the lines of each action, once the action has been reduced or dropped.
  /// - Returns: A lifetime that you can end to stop the log. It ends with the store, so you need not keep it.
  @discardableResult public func logActions(
    redacting names: Set<String> = [], to write: @escaping @MainActor (String) -> Void = { print($0) }
  ) -> Lifetime {
    let lifetime = lifetime.child()
    let secrets = Secrets.of(self, adding: names)
    ActionMonitor(self, secrets: secrets).watch(self, in: lifetime, restart: nil) { entry, _, _ in
      if entry.phase != .began { write(entry.logText(hiding: secrets.values)) }
    }
    return lifetime
  }
}

extension RecordedAction {
  fileprivate func logText(hiding secrets: SecretValues) -> String {
    var origin = "  from \(source)"
    if let cause { origin += ", caused by #\(cause)" }
    if let replaces { origin += ", in place of \(replaces)" }
    if let duration { origin += ", took \(duration / 1000).\("\(1000 + duration % 1000)".dropFirst()) ms" }
    var lines = ["#\(id) \(title)", origin]

    if let middleware, !middleware.isEmpty { lines.append("  through \(middleware.joined(separator: ", "))") }
    if phase == .dropped {
      lines.append("  dropped" + (middleware?.last.map { " by \($0)" } ?? ""))
    } else if let reducers {
      lines.append(reducers.isEmpty ? "  no reducer handles it" : "  reduced by \(reducers.joined(separator: ", "))")
    }
    if changes?.isEmpty == true { lines.append("  nothing changed") }
    lines += (changes ?? []).map { $0.hidingKeys(among: secrets) }.lines { change in
      let sides = [change.old, change.new].compactMap { $0?.summary() }.joined(separator: " → ")
      return change.old == nil ? "added \(sides)" : change.new == nil ? "removed \(sides)" : sides
    }
    return lines.joined(separator: "\n")
  }
}

extension Change {
  /// A key that was read before its secret was known may be a copy of it.
  fileprivate func hidingKeys(among secrets: SecretValues) -> Change {
    let path = path.map { component -> PathComponent in
      guard case .key(let key) = component, key.hasPrefix("["), secrets.occur(in: key) else { return component }
      return .key("[\(Snapshot.redactedText)]")
    }
    return Change(path: path, old: old, new: new)
  }
}
