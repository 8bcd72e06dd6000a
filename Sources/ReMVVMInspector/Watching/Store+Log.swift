extension Store {
  /// Writes, for each action, who sent it, what caused it, what handled it, how long that took and what it changed.
  ///
  ///     store.logActions(redacting: ["password"])
  ///
  /// It works with any state and any action. The state is read after each action that a reducer handles, but of an
  /// `Entities` only the rows that may have changed.
  ///
  /// - Parameters:
  ///   - secrets: The names of properties, enum cases, dictionary keys and types whose values are never shown, in
  ///     actions or in the state. Case is ignored.
  ///   - write: Called with the lines of each action, once the action has been reduced or dropped.
  /// - Returns: A lifetime that you can end to stop the log. It ends with the store, so you need not keep it.
  @discardableResult public func logActions(
    redacting secrets: Set<String> = [], to write: @escaping @MainActor (String) -> Void = { print($0) }
  ) -> Lifetime {
    let lifetime = lifetime.child()
    ActionMonitor(self, redaction: Redaction(secrets)).watch(self, in: lifetime) { entry, _, _ in
      if entry.phase != .began { write(entry.logText) }
    }
    return lifetime
  }
}

extension RecordedAction {
  fileprivate var logText: String {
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
    lines += (changes ?? []).lines { change in
      let sides = [change.old, change.new].compactMap { $0?.summary() }.joined(separator: " → ")
      return change.old == nil ? "added \(sides)" : change.new == nil ? "removed \(sides)" : sides
    }
    return lines.joined(separator: "\n")
  }
}
