import Foundation

/// All that one read has found, migrated to the app's version.
struct LoadedState {
  private(set) var slices: [String: LoadedSlice]
  /// The slices that are in the storage, and that a migration has removed.
  let removed: Set<String>
  let revisions: Revisions
  let includesInherited: Bool
  /// Whether the storage should be brought up to date, even if the app changes nothing.
  let needsUpgrade: Bool

  @MainActor init(_ stored: StoredState, schema: Schema, defaults: [String: Defaults]) throws {
    slices = try schema.migrate(stored.contents, defaults: defaults)
    removed = Set(stored.contents.slices.keys).subtracting(slices.keys)
    revisions = stored.revisions
    includesInherited = stored.inherited != nil
    needsUpgrade = includesInherited || stored.needsCommit || stored.contents.version < schema.version

    guard let inherited = stored.inherited else { return }
    // The database has slices already if an extension ran before the app's first launch after the update.
    for (name, var slice) in try schema.migrate(inherited, defaults: defaults) {
      if slice.origin == .storage { slice.origin = .inherited }
      if let rows = slices[name]?.stored, let ids = rows.rowIDs, let joined = Self.join(slice.stored.json, rows.json) {
        slice.stored = StoredSlice(json: joined, rowIDs: ids)
      }
      slices[name] = slice
    }
  }

  /// Returns the elements of two JSON arrays as one, or `nil` if `first` is not an array.
  private static func join(_ first: Data, _ second: Data) -> Data? {
    let elements = [first, second].compactMap { json -> String? in
      let text = String(decoding: json, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines)
      guard text.utf8.first == UInt8(ascii: "["), text.utf8.last == UInt8(ascii: "]") else { return nil }
      return String(text.unicodeScalars.dropFirst().dropLast()).trimmingCharacters(in: .whitespacesAndNewlines)
    }
    return elements.count == 2 ? Data("[\(elements.filter { !$0.isEmpty }.joined(separator: ","))]".utf8) : nil
  }
}
