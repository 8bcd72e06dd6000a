/// The app's version of its saved data, and the migrations from older versions.
@MainActor struct Schema {
  typealias Migration = @MainActor (inout SavedValues) throws -> Void

  let version: Int
  private let migrations: [Int: Migration]

  init(migrations: [Int: Migration], at site: CallSite) {
    if let lowest = migrations.keys.min(), lowest < 2 {
      Misuse.report(
        "The migration to version \(lowest) can never run, since versions start at 1.",
        remedy: "Key each migration by the version that it leads to, from 2 up.", at: site)
    }
    self.migrations = migrations
    version = migrations.keys.reduce(1, max)
  }

  /// Returns the slices as the app's version has them. Throws before running any migration if one is missing.
  func migrate(_ contents: Contents, rows: [String: any StoredRows] = [:], defaults: [String: Defaults]) throws
    -> [String: LoadedSlice]
  {
    let sources = contents.slices.mapValues(LoadedSlice.Source.read).merging(rows.mapValues { .rows($0) }) { $1 }
    // A storage that has been cleared is a fresh install.
    let saved =
      sources.keys.allSatisfy(\.isReservedSliceName) && contents.version < version ? version : contents.version
    guard saved <= version else { throw PersistenceFailure.newerSchema(saved, than: version) }
    if let gap = (saved..<version).first(where: { migrations[$0 + 1] == nil }) {
      throw PersistenceFailure(
        .migration, "it has schema version \(saved), and the migration to version \(gap + 1) is missing")
    }
    var values = SavedValues(sources, defaults: defaults)
    for (target, step) in migrations.sorted(by: { $0.key < $1.key }) where target > saved {
      values.version = target
      do {
        try step(&values)
      } catch {
        throw PersistenceFailure.migration(to: target, failedWith: error)
      }
    }
    return values.slices
  }
}
