import Foundation

/// All that one read has found, migrated to the app's version.
struct LoadedState: Sendable {
  private(set) var slices: [String: LoadedSlice]
  /// The slices that are in the storage, and that a migration has removed.
  let removed: Set<String>
  let revisions: Revisions
  let marks: ClearMarks
  let includesInherited: Bool
  /// Whether the storage has an older form of these slices.
  let needsUpgrade: Bool
  /// The values in the storage whose place an inherited one has taken.
  private(set) var displaced: [String: Data] = [:]

  /// - Parameter lists: The registered slices that are lists.
  @MainActor init(_ stored: StoredState, schema: Schema, defaults: [String: Defaults], lists: Set<String>) throws {
    slices = try schema.migrate(stored.contents, rows: stored.rows, defaults: defaults)
    removed = Set(stored.revisions.keys).subtracting(slices.keys)
    revisions = stored.revisions
    marks = ClearMarks(json: try slices.removeValue(forKey: ClearMarks.sliceName)?.read().json)
    includesInherited = stored.inherited != nil
    needsUpgrade = includesInherited || (revisions.hasAppSlices && stored.contents.version < schema.version)

    guard let inherited = stored.inherited else { return }
    // The storage has slices already if an extension ran before the app's first launch after the update.
    for (name, var slice) in try schema.migrate(inherited, defaults: defaults) {
      let isOvertaken = name.isReservedSliceName ? revisions[name] != nil : marks.hasCleared(name)
      guard !isOvertaken, name != ClearMarks.sliceName, name != FirstScreens.sliceName else { continue }
      if slice.origin == .storage { slice.origin = .inherited }
      if let newer = try slices[name]?.read() {
        let older = try slice.read()
        if lists.contains(name) || newer.records != nil, let joined = Self.join(older, newer) {
          slice = LoadedSlice(name: name, source: .read(StoredSlice(json: joined)), origin: .joined)
        } else if newer.json != older.json {
          displaced[name] = newer.json
        }
      }
      slices[name] = slice
    }
  }

  /// The JSON of the slices that nobody decodes, but for rows that can stay as they are in the storage.
  func values(except registered: Set<String>) throws -> [String: Data] {
    try slices.filter { !registered.contains($0) && ($1.origin != .storage || $1.rows == nil) }.mapValues {
      try $0.read().json
    }
  }

  /// The elements of both lists, or `nil` if they are not lists. A newer one takes the place of an older with its id.
  private static func join(_ older: StoredSlice, _ newer: StoredSlice) -> Data? {
    guard var elements = older.elements, let additions = newer.elements else { return nil }
    guard !additions.isEmpty else { return older.json }
    func identity(_ element: Data) -> [UInt8] { Array(JSONParts.members(of: element)?["id"] ?? element) }
    let places = Dictionary(zip(elements.map(identity), elements.indices)) { $1 }
    for element in additions {
      if let place = places[identity(element)] { elements[place] = element } else { elements.append(element) }
    }
    return JSONParts.array(elements)
  }
}
